//! The WebAssembly of the npm package, which the modules in `src/` wrap.

#[cfg(feature = "engine")]
mod engine;
#[cfg(not(feature = "engine"))]
mod rules;

fn js_error(error: impl Into<hanxin_common::Error>) -> wasm_bindgen::JsError {
    wasm_bindgen::JsError::new(&error.into().0)
}
