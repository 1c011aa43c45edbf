//! A signal that ends a match, and wakes every thread that waits for an engine.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, TryRecvError};

#[derive(Clone)]
pub(crate) struct Stop {
    sender: Arc<Mutex<Option<Sender<()>>>>,
    receiver: Receiver<()>,
}

impl Stop {
    pub(crate) fn new() -> Stop {
        let (sender, receiver) = crossbeam_channel::bounded(0);
        Stop { sender: Arc::new(Mutex::new(Some(sender))), receiver }
    }

    pub(crate) fn raise(&self) {
        self.sender.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.receiver.try_recv() == Err(TryRecvError::Disconnected)
    }

    pub(super) fn is_raised_within(&self, time: Duration) -> bool {
        self.receiver.recv_timeout(time) == Err(RecvTimeoutError::Disconnected)
    }

    /// A channel that disconnects when the signal is raised.
    pub(super) fn channel(&self) -> &Receiver<()> {
        &self.receiver
    }
}
