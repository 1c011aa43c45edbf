//! The order in which a best-first search tries a node's moves. Each gets a logit gap, by the policy or by its kind.

use super::state::ArrivalHistory;
use super::tree::Edge;
use crate::board::MoveList;
use crate::platform::cpu::Cpu;
use crate::search::worker::Worker;

/// What a check adds to a quiet move's logit.
const CHECK: i16 = 310;
/// The gaps of the moves that the policy does not rank: each if it loses material by SEE, and if it does not.
const EVASION: [i16; 2] = [600, 40];
const CAPTURE: [i16; 2] = [480, 260];
/// That of the capture that quiescence has found best.
const TT_MOVE: i16 = -800;

impl Worker<'_> {
    /// Adds the pseudo-legal moves of the position at `ply`.
    #[inline(always)]
    pub(super) fn list_edges<C: Cpu>(&mut self, cpu: C, ply: usize, history: &ArrivalHistory, edges: &mut Vec<Edge>) {
        // The policy reads the inputs that this brings up to date.
        self.accumulators.threats(cpu, self.game.position());
        let (position, first, mut moves) = (self.position(), edges.len(), MoveList::new());
        position.generate::<false, true>(&mut moves);
        if position.in_check() {
            for &mv in moves.iter().filter(|&&mv| position.is_safe(mv)) {
                edges.push(Edge { mv, gap: EVASION[usize::from(position.see_ge(mv, 0))] });
            }
        } else {
            let last = if ply == 0 { self.last_arrival() } else { self.earlier(ply, 1).played.arrival };
            let policy = self.accumulators.policy(position.side_to_move(), last);
            let (hints, mut highest) = (position.check_hints(), i16::MIN);
            for &mv in moves.iter() {
                let check = CHECK * i16::from(hints.suggest_check(position.cell(mv.from()), mv));
                let logit = policy.logit(cpu, position, mv).saturating_add(check + history.get(position.arrival(mv)));
                highest = highest.max(logit);
                edges.push(Edge { mv, gap: logit });
            }
            edges[first..].iter_mut().for_each(|edge| edge.gap = highest.saturating_sub(edge.gap));
        }
        moves.clear();
        position.generate::<true, false>(&mut moves);
        let tt_move = self.probe(ply, false).0.mv;
        for &mv in moves.iter() {
            let is_good = position.see_ge(mv, 0);
            let gap = CAPTURE[usize::from(is_good)] - position.cell(mv.to()).value() as i16 * i16::from(is_good);
            edges.push(Edge { mv, gap: if mv == tt_move { TT_MOVE } else { gap } });
        }
    }
}
