//! The policy in floating point, which learns from the quiet moves that self-play chose.

use std::sync::Arc;

use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::data::{ScoredGame, Slice};
use super::factoriser::Factoriser;
use super::lanes::{Aligned, Lanes, add, add_dot, axpy, dequantised, quantise, total};
use super::learner::Learner;
use super::optimiser::{Optimiser, Step, Weights, into_table};
use super::samples;
use crate::board::{Move, MoveList, PieceMask, Placement, Position};
use crate::nnue::shape::LANES;
use crate::nnue::{
    ARRIVALS, DEPARTURES, INPUTS, LAST_MOVES, POLICY_ROWS, POLICY_SCALE, Policy, SITUATIONS, ThreatFeatures,
};
use crate::platform::cpu::{Cpu, vectorised};

/// A batch is divided into this many parts, each with a gradient of its own.
const PARTS: usize = 4;
const LARGEST_WEIGHT: f32 = 16.0;
/// Few positions have more quiet moves than this, and they are left out.
const MOST_MOVES: usize = 72;

/// A position's quiet moves, and which was played.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    /// As the side to move sees them, by the pieces' places in a `PieceMask`.
    inputs: [u16; PieceMask::SIZE],
    last: u16,
    /// Each is its arrival's number times `PieceMask::SIZE`, plus its piece's place.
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
        let (inputs, count) = (ThreatFeatures::inputs(position), list.len() as u8);
        let mut choice = Choice { inputs, last: last.number() as u16, moves: [0; _], count, chosen };
        for (code, &mv) in choice.moves.iter_mut().zip(list.iter()) {
            *code =
                (position.arrival(mv).number() * PieceMask::SIZE + PieceMask::place(position.cell(mv.from()))) as u16;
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
            let (arrival, place) = (usize::from(code) / PieceMask::SIZE, usize::from(code) % PieceMask::SIZE);
            [DEPARTURES + usize::from(self.inputs[place]) / 2, ARRIVALS + arrival]
        })
    }
}

pub(super) struct PolicyModel {
    /// As in `Policy`.
    pub(super) rows: Vec<Aligned>,
    optimiser: Optimiser,
}

impl PolicyModel {
    /// A model that ranks moves as `policy` does. The neurons of a blank one start at random.
    pub(super) fn new(policy: &Policy, rng: &mut impl Rng) -> PolicyModel {
        let mut rows: Vec<_> = policy.0.iter().map(|block| Aligned(dequantised(block, POLICY_SCALE as i16))).collect();
        if policy.is_blank() {
            for placement in rows[..INPUTS].chunks_mut(2 * SITUATIONS) {
                let sides = [(); 2].map(|()| Aligned(std::array::from_fn(|_| rng.random_range(-0.1..0.1))));
                placement.as_chunks_mut().0.fill(sides);
            }
            rows[LAST_MOVES..DEPARTURES].fill(Aligned([0.2; LANES]));
        }
        let mut factoriser = Factoriser::new(POLICY_ROWS);
        factoriser.share_inputs();
        factoriser.share(LAST_MOVES..DEPARTURES, 1, |_| 0);
        factoriser.share_situations(DEPARTURES..ARRIVALS);
        factoriser.share_placements(ARRIVALS..POLICY_ROWS);
        let optimiser = Optimiser::new(bytemuck::cast_slice(&rows), Arc::new(factoriser), LARGEST_WEIGHT);
        PolicyModel { rows, optimiser }
    }

    pub(super) fn to_policy(&self, weights: Weights) -> Policy {
        let mut policy = Policy::blank();
        self.optimiser.each_row(weights, |row, floats| quantise(&mut policy.0[row], floats, POLICY_SCALE as i16));
        policy
    }

    /// The neurons, and each move's probability.
    #[inline(always)]
    fn forward<C: Cpu>(&self, _proof: C, choice: &Choice) -> (Lanes, [f32; MOST_MOVES]) {
        let mut neurons = [0.0; LANES];
        for row in choice.seen() {
            add(&mut neurons, &self.rows[row].0);
        }
        for neuron in &mut neurons {
            *neuron = if *neuron > 0.0 { *neuron } else { 0.0 };
        }
        let (mut probabilities, mut sum) = ([0.0; MOST_MOVES], 0.0);
        for (probability, rows) in probabilities.iter_mut().zip(choice.moves()) {
            let logit = add_dot::<C, _>([0.0; 8], &neurons, &self.rows[rows[0]].0);
            *probability = total(add_dot::<C, _>(logit, &neurons, &self.rows[rows[1]].0)).clamp(-30.0, 30.0).exp();
            sum += *probability;
        }
        probabilities.iter_mut().for_each(|probability| *probability /= sum);
        (neurons, probabilities)
    }

    /// The loss of some choices, and its gradient.
    #[inline(always)]
    pub(super) fn gradient<C: Cpu>(&self, cpu: C, choices: &[Choice]) -> (f64, Vec<Aligned>) {
        let (mut loss, mut gradient) = (0.0, vec![Aligned::ZERO; POLICY_ROWS]);
        for choice in choices {
            let (neurons, mut slopes) = self.forward(cpu, choice);
            loss -= f64::from(slopes[usize::from(choice.chosen)].ln());
            slopes[usize::from(choice.chosen)] -= 1.0;
            let mut neuron_slopes = [0.0; LANES];
            for (rows, slope) in choice.moves().zip(slopes) {
                for row in rows {
                    axpy::<C, _>(&mut neuron_slopes, slope, &self.rows[row].0);
                    axpy::<C, _>(&mut gradient[row].0, slope, &neurons);
                }
            }
            for lane in 0..LANES {
                neuron_slopes[lane] = if neurons[lane] > 0.0 { neuron_slopes[lane] } else { 0.0 };
            }
            for row in choice.seen() {
                add(&mut gradient[row].0, &neuron_slopes);
            }
        }
        (loss, gradient)
    }
}

impl Learner for PolicyModel {
    type Sample = Choice;

    #[inline(always)]
    fn extract(&self, game: &ScoredGame, slice: Slice, rng: &mut impl Rng, choices: &mut Vec<Choice>) {
        if !game.is_shallow {
            samples::each_quiet_ply(
                game,
                slice,
                rng,
                #[inline(always)]
                |ply| choices.extend(Choice::new(ply.position, ply.last, ply.mv)),
            );
        }
    }

    /// The cross-entropy of the move that was played.
    fn loss(&self, choices: &[Choice]) -> f64 {
        let probability = |choice: &Choice| vectorised!(|cpu| self.forward(cpu, choice).1[usize::from(choice.chosen)]);
        choices.iter().map(|choice| -f64::from(probability(choice).ln())).sum()
    }

    fn learn(&mut self, batch: &mut [Choice], step: Step) -> f64 {
        let parts = batch.par_chunks(batch.len().div_ceil(PARTS));
        let mut parts: Vec<_> = parts.map(|choices| vectorised!(|cpu| self.gradient(cpu, choices))).collect();
        let [(loss, gradient), others @ ..] = &mut parts[..] else { return 0.0 };
        let gradient = bytemuck::cast_slice_mut(gradient);
        vectorised!(|_cpu| {
            for (other_loss, other) in others.iter() {
                *loss += other_loss;
                add(gradient, bytemuck::cast_slice(other));
            }
            self.optimiser.step(gradient, step, into_table(bytemuck::cast_slice_mut(&mut self.rows)));
        });
        *loss
    }

    fn optimisers(&mut self) -> Vec<&mut Optimiser> {
        vec![&mut self.optimiser]
    }

    fn refresh(&mut self) {
        self.optimiser.each_row(Weights::Latest, into_table(bytemuck::cast_slice_mut(&mut self.rows)));
    }
}
