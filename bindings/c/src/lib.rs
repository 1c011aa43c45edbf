//! The protocols over a handle, for C. These comments become those of the header.

mod engine;
mod queue;

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::time::Duration;

pub use engine::HanxinEngine;

/// A panic must not unwind into C.
fn guarded<T>(failure: T, call: impl FnOnce() -> Option<T>) -> T {
    catch_unwind(AssertUnwindSafe(call)).ok().flatten().unwrap_or(failure)
}

/// Starts an engine on a thread of its own. It returns NULL if there is no memory or no thread for it.
///
/// The caller owns the handle, and gives it back to `hanxin_engine_free`. Any thread may call this.
#[unsafe(no_mangle)]
pub extern "C" fn hanxin_engine_new() -> *mut HanxinEngine {
    guarded(ptr::null_mut(), || Some(Box::into_raw(Box::new(HanxinEngine::new()?))))
}

/// Sends a command, or several with a newline between them, and returns at once. A bad command is answered with a line
/// that starts `info string error:`. It returns false if an argument is NULL or the engine has quit.
///
/// The text is copied, and stays the caller's. Any thread may call this, even while another waits in
/// `hanxin_engine_receive`.
///
/// # Safety
///
/// `engine` is NULL or has not been freed, and `command` is NULL or ends with a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hanxin_engine_send(engine: *const HanxinEngine, command: *const c_char) -> bool {
    // SAFETY: the caller promises both pointers.
    let (engine, command) = unsafe { (engine.as_ref(), (!command.is_null()).then(|| CStr::from_ptr(command))) };
    guarded(false, || Some(engine?.send(command?.to_bytes())))
}

/// Returns the engine's next line, without its newline, or NULL if none comes in `timeout_ms`. A timeout of 0 does not
/// wait, and a negative one waits for ever. Once the engine has quit and its last line is read, NULL comes at once.
///
/// The engine owns the line, which lasts until the next call of this function or of `hanxin_engine_free` on the same
/// handle. Any thread may call this, but only one at a time.
///
/// # Safety
///
/// `engine` is NULL or has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hanxin_engine_receive(engine: *const HanxinEngine, timeout_ms: i32) -> *const c_char {
    // SAFETY: the caller promises the pointer.
    let engine = unsafe { engine.as_ref() };
    guarded(ptr::null(), || engine?.receive(u64::try_from(timeout_ms).ok().map(Duration::from_millis)))
}

/// Whether the engine still takes commands. That tells a timeout from the end after `quit`. Any thread may call this.
///
/// # Safety
///
/// `engine` is NULL or has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hanxin_engine_is_running(engine: *const HanxinEngine) -> bool {
    // SAFETY: the caller promises the pointer.
    let engine = unsafe { engine.as_ref() };
    guarded(false, || Some(engine?.is_running()))
}

/// Stops any search, waits for the engine's threads, and frees all that it holds. NULL is ignored.
///
/// Any thread may call this, once no other call on the handle is in progress. To wake a thread that waits in
/// `hanxin_engine_receive`, send `quit` first.
///
/// # Safety
///
/// `engine` is NULL or has not been freed, and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hanxin_engine_free(engine: *mut HanxinEngine) {
    // SAFETY: the caller gives back what `hanxin_engine_new` boxed.
    let engine = (!engine.is_null()).then(|| unsafe { Box::from_raw(engine) });
    guarded((), || engine.map(drop));
}

/// The library's version, such as `1.2.3`. The text lasts for ever, and is not to be freed. Any thread may call this.
#[unsafe(no_mangle)]
pub extern "C" fn hanxin_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
