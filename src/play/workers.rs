//! Sharing the processor. Each task has a thread, so the system shares out time; here their number is bounded.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Arc, Mutex};

use super::lock::lock;

/// Enough for the engine's move and for analysis beside it.
const FOR_A_VISITOR: usize = 2;
const FOR_ALL_VISITORS: usize = 16;
/// This machine's own user has a share that visitors cannot take.
const FOR_THIS_MACHINE: usize = 4;

/// For whom each running task is.
#[derive(Clone, Default)]
pub(super) struct Workers(Arc<Mutex<Vec<IpAddr>>>);

/// Leave to run one task, until it is dropped.
pub(super) struct Permit(Workers, IpAddr);

impl Workers {
    pub(super) fn permit(&self, visitor: IpAddr) -> Option<Permit> {
        let visitor = if visitor.is_loopback() { Ipv4Addr::LOCALHOST.into() } else { visitor };
        let mut running = lock(&self.0);
        let own = running.iter().filter(|&&other| other == visitor).count();
        let has_room = if visitor.is_loopback() {
            own < FOR_THIS_MACHINE
        } else {
            own < FOR_A_VISITOR && running.iter().filter(|other| !other.is_loopback()).count() < FOR_ALL_VISITORS
        };
        has_room.then(|| {
            running.push(visitor);
            Permit(self.clone(), visitor)
        })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut running = lock(&self.0.0);
        if let Some(place) = running.iter().position(|&visitor| visitor == self.1) {
            running.swap_remove(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_visitor_can_take_the_share_of_another() {
        let (workers, visitor) = (Workers::default(), |number| IpAddr::from([192, 0, 2, number]));
        let greedy: Vec<_> = (0..100).filter_map(|_| workers.permit(visitor(0))).collect();
        assert_eq!(greedy.len(), FOR_A_VISITOR);
        let crowd: Vec<_> = (1..100).filter_map(|number| workers.permit(visitor(number))).collect();
        assert_eq!(crowd.len(), FOR_ALL_VISITORS - FOR_A_VISITOR);
        assert!(workers.permit(Ipv4Addr::LOCALHOST.into()).is_some());
        drop(greedy);
        assert!(workers.permit(visitor(0)).is_some());
    }
}
