//! Which search answers a request: the main one, a weakened one or the mate solver.

use rand::SeedableRng;

use super::Engine;
use crate::platform::clock::Instant;
use crate::platform::random;
use crate::rules::Game;
use crate::search::{self, Control, Info, Limits, Skill, Solution, Solver};

impl Engine {
    /// Searches the game's last position, and returns the best lines, best first.
    ///
    /// There is always at least one. If no move can be played it has no moves, and its score is `Mate(0)`.
    #[doc(alias = "analyse", alias = "go", alias = "play")]
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Vec<Info> {
        self.run(game, limits, &Control::new(), None)
    }

    /// The same, but another thread can stop it through `control`, and `listener` is told of each line as it is found.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut listener: impl FnMut(&Info),
    ) -> Vec<Info> {
        self.run(game, limits, control, Some(&mut listener))
    }

    fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        listener: Option<&mut dyn FnMut(&Info)>,
    ) -> Vec<Info> {
        let is_bounded = limits.is_timed() || limits.depth.is_some() || limits.nodes.is_some();
        if let Some(skill) = self.skill.filter(|_| is_bounded && limits.mate.is_none() && self.settings.multipv == 1) {
            let lines = Vec::from_iter(self.play_weakly(skill, game, limits, control));
            listener.into_iter().for_each(|listener| lines.iter().for_each(listener));
            return lines;
        }
        let is_plain = limits.only.is_empty() && limits.banned.is_empty() && self.settings.multipv == 1;
        if limits.mate.is_none() || !is_plain {
            return self.iterative_deepening(game, limits, control, listener);
        }
        let mut limits = Limits { started: limits.started.or_else(|| Some(Instant::now())), ..limits.clone() };
        let prove = || Solver::new(game, &limits, control, self.settings.rules, self.tt.bytes()).prove();
        let solution = self.look_up_mate(game, &limits).unwrap_or_else(prove);
        if solution.line.is_empty() {
            limits.nodes = limits.nodes.map(|nodes| nodes.saturating_sub(solution.nodes));
            return self.iterative_deepening(game, &limits, control, listener);
        }
        listener.into_iter().for_each(|listener| listener(&solution.info()));
        vec![solution.info()]
    }

    fn play_weakly(&mut self, skill: Skill, game: &Game, limits: &Limits, control: &Control) -> Option<Info> {
        let turn = game.position().key().wrapping_add(game.moves().len() as u64);
        let mut rng =
            self.seed.map_or_else(random::rng, |seed| SeedableRng::seed_from_u64(seed.rotate_left(32) ^ turn));
        let mut limits = skill.narrow(limits, &mut rng);
        let hasty = skill.hasty_move((game, &limits, self.settings.rules), |after| self.evaluate(after), &mut rng);
        limits.only.extend(hasty);
        let tablebase = self.settings.tablebase.take();
        self.settings.multipv = skill.candidates;
        let lines = self.iterative_deepening(game, &limits, control, None);
        (self.settings.multipv, self.settings.tablebase) = (1, tablebase);
        skill.choose(lines, &mut rng)
    }

    /// Looks for the shortest mate by the side to move, whatever earlier searches found. It keeps to the `nodes`,
    /// `move_time` and `mate` of `limits`, and with neither nodes nor time to 20 million nodes.
    #[doc(alias = "mate")]
    pub fn solve(&mut self, game: &Game, limits: &Limits) -> Solution {
        self.solve_with(game, limits, &Control::new())
    }

    /// The same, but `control` can stop it. It then returns what it has found.
    pub fn solve_with(&mut self, game: &Game, limits: &Limits, control: &Control) -> Solution {
        if let Some(solution) = self.look_up_mate(game, limits) {
            return solution;
        }
        let mut is_fresh = false;
        Solver::new(game, limits, control, self.settings.rules, self.tt.bytes()).solve(|game, limits| {
            if !std::mem::replace(&mut is_fresh, true) {
                self.start_afresh(limits);
            }
            self.iterative_deepening(game, limits, control, None).swap_remove(0)
        })
    }

    /// Lets `work` ask the mate solver about one position.
    #[cfg(feature = "cli")]
    pub(crate) fn with_solver<T>(&self, game: &Game, limits: &Limits, work: impl FnOnce(Solver) -> T) -> T {
        work(Solver::new(game, limits, &Control::new(), self.settings.rules, self.tt.bytes()))
    }

    fn look_up_mate(&self, game: &Game, limits: &Limits) -> Option<Solution> {
        Solution::look_up(self.settings.tablebase.as_ref()?, game, limits, self.settings.rules)
    }

    fn iterative_deepening(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        listener: Option<&mut dyn FnMut(&Info)>,
    ) -> Vec<Info> {
        let thread_data = (&mut self.leader, &mut self.helpers[..]);
        search::search((game, limits, control), &self.settings, &self.tt, thread_data, listener)
    }
}
