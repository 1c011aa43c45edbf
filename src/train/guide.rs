//! The guide in floating point, which learns from the quiet moves that self-play chose.

use rand::Rng;

use super::data::ScoredGame;
use super::lanes::{Lanes, add, dot};
use super::learner::Learner;
use super::optimiser::Sharing;
use super::samples::{self, Slice};
use crate::board::{Move, MoveList, Placement, Position, Roster};
use crate::eval::{ARRIVALS, Block, DEPARTURES, GUIDE_ONE, Guide, INPUTS, LANES, LAST_MOVES, SITUATIONS, Situations};

/// Few positions have more quiet moves than this, and they are left out.
const MOST_MOVES: usize = 72;

/// A position's quiet moves, and which was played.
pub(super) struct Choice {
    /// As the side to move sees them, by the pieces' places in the roster.
    inputs: [u16; Roster::SIZE],
    last: u16,
    /// Each is its arrival's number times `Roster::SIZE`, plus its piece's place.
    moves: [u16; MOST_MOVES],
    count: u8,
    chosen: u8,
}

impl Choice {
    #[inline(always)]
    pub(super) fn new(position: &Position, last: Placement, chosen: Move) -> Option<Choice> {
        let mut list = MoveList::new();
        position.generate::<false, true>(&mut list);
        list.retain_from(0, |mv| position.is_safe(mv));
        let chosen = list.iter().position(|&mv| mv == chosen).filter(|_| list.len() <= MOST_MOVES)? as u8;
        let (inputs, count) = (Situations::inputs(position), list.len() as u8);
        let mut choice = Choice { inputs, last: last.number() as u16, moves: [0; _], count, chosen };
        for (code, &mv) in choice.moves.iter_mut().zip(list.iter()) {
            *code = (position.arrival(mv).number() * Roster::SIZE + Roster::place(position.cell(mv.from()))) as u16;
        }
        Some(choice)
    }

    /// The rows that add up to the neurons.
    #[inline(always)]
    fn seen(&self) -> impl Iterator<Item = usize> {
        let inputs = self.inputs.iter().map(|&input| usize::from(input)).filter(|&input| input < INPUTS);
        inputs.chain([LAST_MOVES + usize::from(self.last)])
    }

    /// Each move's two rows.
    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = [usize; 2]> {
        self.moves[..usize::from(self.count)].iter().map(|&code| {
            let (arrival, place) = (usize::from(code) / Roster::SIZE, usize::from(code) % Roster::SIZE);
            [DEPARTURES + usize::from(self.inputs[place]) / 2, ARRIVALS + arrival]
        })
    }
}

/// Rows as in `Guide`.
#[derive(Clone)]
pub(super) struct GuideModel(Vec<Lanes>);

impl GuideModel {
    /// A model that likes moves as `guide` does. The neurons of a blank one start at random.
    pub(super) fn from_guide(guide: &Guide, rng: &mut impl Rng) -> GuideModel {
        let row = |block: &Block| block.0.map(|weight| f32::from(weight) / GUIDE_ONE as f32);
        let mut rows: Vec<Lanes> = guide.0.iter().map(row).collect();
        if guide.is_blank() {
            for placement in rows[..INPUTS].chunks_mut(2 * SITUATIONS) {
                let sides: [Lanes; 2] = std::array::from_fn(|_| std::array::from_fn(|_| rng.random_range(-0.1..0.1)));
                placement.as_chunks_mut().0.fill(sides);
            }
            rows[LAST_MOVES..DEPARTURES].fill([0.2; LANES]);
        }
        GuideModel(rows)
    }

    pub(super) fn to_guide(&self) -> Guide {
        let mut guide = Guide::blank();
        for (block, row) in guide.0.iter_mut().zip(&self.0) {
            *block = Block(row.map(|weight| (weight * GUIDE_ONE as f32).round() as i16));
        }
        guide
    }

    /// The neurons, and each move's chance.
    #[inline(always)]
    pub(super) fn forward(&self, choice: &Choice) -> (Lanes, [f32; MOST_MOVES]) {
        let mut neurons = [0.0; LANES];
        for row in choice.seen() {
            add(&mut neurons, &self.0[row]);
        }
        for neuron in &mut neurons {
            *neuron = if *neuron > 0.0 { *neuron } else { 0.0 };
        }
        let (mut chances, mut total) = ([0.0; MOST_MOVES], 0.0);
        for (chance, [departure, arrival]) in chances.iter_mut().zip(choice.moves()) {
            let mut weights = self.0[departure];
            add(&mut weights, &self.0[arrival]);
            *chance = dot(&weights, &neurons).clamp(-30.0, 30.0).exp();
            total += *chance;
        }
        chances.iter_mut().for_each(|chance| *chance /= total);
        (neurons, chances)
    }
}

impl Learner for GuideModel {
    type Sample = Choice;
    type Scratch = ();

    #[inline(always)]
    fn extract(&self, game: &ScoredGame, slice: Slice, rng: &mut impl Rng, choices: &mut Vec<Choice>) {
        samples::each_quiet_ply(
            game,
            slice,
            rng,
            #[inline(always)]
            |ply| choices.extend(Choice::new(ply.position, ply.last, ply.mv)),
        );
    }

    fn scratch(&self) {}

    /// The cross-entropy of the move that was played.
    fn error(&self, choice: &Choice, (): &mut ()) -> f32 {
        -self.forward(choice).1[usize::from(choice.chosen)].ln()
    }

    #[inline(always)]
    fn backward(&self, choice: &Choice, (): &mut (), gradient: &mut GuideModel) -> f32 {
        let (neurons, mut slopes) = self.forward(choice);
        let error = -slopes[usize::from(choice.chosen)].ln();
        slopes[usize::from(choice.chosen)] -= 1.0;
        let mut neuron_slopes = [0.0; LANES];
        for (rows, slope) in choice.moves().zip(slopes) {
            for row in rows {
                let (weights, weight_slopes) = (&self.0[row], &mut gradient.0[row]);
                for lane in 0..LANES {
                    neuron_slopes[lane] += slope * weights[lane];
                    weight_slopes[lane] += slope * neurons[lane];
                }
            }
        }
        for lane in 0..LANES {
            neuron_slopes[lane] = if neurons[lane] > 0.0 { neuron_slopes[lane] } else { 0.0 };
        }
        for row in choice.seen() {
            add(&mut gradient.0[row], &neuron_slopes);
        }
        error
    }

    fn tables(&mut self) -> Vec<&mut [f32]> {
        let (inputs, rest) = self.0.split_at_mut(LAST_MOVES);
        let (last_moves, rest) = rest.split_at_mut(DEPARTURES - LAST_MOVES);
        let (departures, arrivals) = rest.split_at_mut(ARRIVALS - DEPARTURES);
        [inputs, last_moves, departures, arrivals].map(<[Lanes]>::as_flattened_mut).into()
    }

    fn sharing() -> Vec<Sharing> {
        let placements = Sharing::placements();
        // A piece in a situation shares with its placement, and with its kind in that situation.
        let situated = |index: usize| {
            let (number, situation) = (index / SITUATIONS, index % SITUATIONS);
            [number, Placement::PER_SIDE + placements[number][0] * SITUATIONS + situation]
        };
        let inputs = (0..INPUTS).map(|input| situated(input / 2).map(|factor| 2 * factor + input % 2).into());
        let departures = (0..INPUTS / 2).map(|index| situated(index).into());
        let last_moves = (LAST_MOVES..DEPARTURES).map(|_| vec![0]);
        [inputs.collect(), last_moves.collect(), departures.collect(), placements.clone()].map(Sharing::decaying).into()
    }
}
