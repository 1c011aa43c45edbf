//! Each request runs on a thread of its own, so that Python can wait for it without the GIL and still hear Ctrl-C.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use hanxin::Control;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;

use crate::value_error;

const STACK_BYTES: usize = 8 << 20;
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

#[pyclass(frozen)]
pub(crate) struct Engine(Arc<Mutex<hanxin_common::Engine>>);

/// A request in progress. Dropping it stops it.
#[pyclass(frozen)]
pub(crate) struct Job {
    control: Control,
    messages: Mutex<Receiver<Message>>,
}

enum Message {
    Line(String),
    Answer(hanxin_common::Result<String>),
}

#[pymethods]
impl Engine {
    #[new]
    fn new() -> PyResult<Engine> {
        let engine = hanxin_common::Engine::new().map_err(|error| PyMemoryError::new_err(error.0))?;
        Ok(Engine(Arc::new(Mutex::new(engine))))
    }

    /// The request waits for any that is running.
    fn start(&self, request: String) -> PyResult<Job> {
        let (engine, (sender, receiver)) = (Arc::clone(&self.0), channel());
        let job = Job { control: Control::new(), messages: Mutex::new(receiver) };
        let control = job.control.clone();
        thread::Builder::new().name("hanxin".to_owned()).stack_size(STACK_BYTES).spawn(move || {
            let tell = |line| drop(sender.send(Message::Line(line)));
            let answer = engine.lock().unwrap_or_else(PoisonError::into_inner).run(&request, &control, tell);
            sender.send(Message::Answer(answer)).ok();
        })?;
        Ok(job)
    }
}

#[pymethods]
impl Job {
    /// Waits for the next line or the answer, and says whether it is the answer.
    fn receive(&self, py: Python<'_>) -> PyResult<(bool, String)> {
        let wait = || self.messages.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(SIGNAL_INTERVAL);
        loop {
            match py.detach(wait) {
                Ok(Message::Line(line)) => return Ok((false, line)),
                Ok(Message::Answer(answer)) => return Ok((true, answer.map_err(value_error)?)),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the search has failed")),
            }
        }
    }

    fn stop(&self) {
        self.control.stop();
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
    }
}
