//! The engine, for a worker. A search holds the worker's one thread, so it asks `bridge.js` whether to stop.

use std::io::{self, Write};

use hanxin::Control;
use wasm_bindgen::prelude::*;

use crate::js_error;

#[wasm_bindgen(raw_module = "../src/bridge.js")]
extern "C" {
    /// A command that has come since the search began.
    fn poll() -> Option<String>;
    fn emit(line: &str);
}

#[wasm_bindgen]
pub struct Engine(hanxin_common::Engine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Engine, JsError> {
        hanxin_common::Engine::new().map(Engine).map_err(js_error)
    }

    pub fn run(&mut self, request: &str) -> Result<String, JsError> {
        let control = Control::new().with_poll(|control| poll().into_iter().for_each(|_| control.stop()));
        self.0.run(request, &control, |line| emit(&line)).map_err(js_error)
    }
}

#[wasm_bindgen]
pub struct Protocol(hanxin::Protocol);

#[wasm_bindgen]
impl Protocol {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Protocol, JsError> {
        hanxin::Protocol::new(Lines, || poll().map(String::into_bytes)).map(Protocol).map_err(js_error)
    }

    /// Returns whether it has quit.
    pub fn send(&mut self, command: &str) -> Result<bool, JsError> {
        self.0.send(command).map_err(js_error)?;
        Ok(self.0.has_quit())
    }
}

/// The protocol writes whole lines.
struct Lines;

impl Write for Lines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        String::from_utf8_lossy(bytes).lines().for_each(emit);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
