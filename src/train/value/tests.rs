use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::board::Position;
use crate::board::testing::{random_position, seeded};
use crate::nnue::shape::{ACTIVATION_SCALE, L1, LOGIT, TailActivations};
use crate::platform::cpu::Portable;

fn rng() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(1)
}

fn model_of(network: &Network, width: usize) -> ValueModel {
    ValueModel::new(network, width, 0.7, &mut rng())
}

fn network_of(model: &ValueModel) -> Arc<Network> {
    Arc::new(model.to_network(Weights::Latest, Policy::blank()))
}

fn fixture(file: &[u8]) -> Arc<Network> {
    Arc::new(Network::from_bytes(file).unwrap())
}

fn score(model: &ValueModel, position: &Position) -> f32 {
    let (mut clipped, mut score) = (bytemuck::zeroed_vec(model.columns.len()), 0.0);
    let visit = |_, _: &_, logit| score = logit * LOGIT as f32;
    backprop::forward::<Portable>((&model.columns, &model.head), &[Sample::new(position, 0.5)], &mut clipped, visit);
    score
}

/// What it adds to a score that the engine cuts the first hidden layer's inputs to 7 bits.
fn cut_to_seven_bits(ValueModel { columns, head, .. }: &ValueModel, position: &Position) -> f32 {
    let (sample, mut clipped) = (Sample::new(position, 0.5), bytemuck::zeroed_vec(columns.len()));
    let (mut sums, mut uncut, bucket) = ([0.0; L1], 0.0, usize::from(sample.bucket));
    let visit = |_, hidden: &TailActivations, _| uncut = hidden.logit;
    backprop::forward::<Portable>((columns, head), &[sample], &mut clipped, visit);
    let blocks = (0..2).flat_map(|side| clipped.iter().map(move |tile| tile[0][side]));
    for (block, rows) in blocks.zip(&head.l1[2 * columns.len() * bucket..]) {
        let cut = block.0.map(|sum| (f32::from(sum).powi(2) / 512.0).round() * 512.0 / 255.0 / 255.0);
        for (sum, weights) in sums.iter_mut().zip(rows) {
            *sum += cut.iter().zip(weights.0).map(|(neuron, weight)| neuron * weight).sum::<f32>();
        }
    }
    (head.tails[bucket].forward(sums).logit - uncut) * LOGIT as f32
}

static MODEL: LazyLock<ValueModel> = LazyLock::new(|| model_of(&Network::embedded(), Network::embedded().width()));
static TRAINED: LazyLock<Arc<Network>> = LazyLock::new(|| network_of(&MODEL));
static WIDENED: LazyLock<Arc<Network>> = LazyLock::new(|| network_of(&model_of(&TRAINED, TRAINED.width() + LANES)));
/// A network with no hidden layers, and what it grows into.
static GROWN: LazyLock<[Arc<Network>; 2]> = LazyLock::new(|| {
    let old = fixture(include_bytes!("../../../tests/fixtures/formats/v3.nnue"));
    [network_of(&model_of(&old, old.width() + LANES)), old]
});

proptest! {
    #![proptest_config(seeded(48))]

    /// They differ by rounding alone: the engine's cut to 7 bits, and two terms that it makes whole numbers.
    #[test]
    fn the_trainer_scores_as_the_engine_does(position in random_position()) {
        let (trainer, engine) = (score(&MODEL, &position), TRAINED.evaluate(&position) as f32);
        let cut = cut_to_seven_bits(&MODEL, &position);
        prop_assert!((trainer + cut - engine).abs() < 2.0, "{} + {} and {}", trainer, cut, engine);
        // The trainer learns expected results, and the cut may move one as far as 5 centipawns move an even score.
        let expected = |score: f32| samples::sigmoid(score / LOGIT as f32);
        prop_assert!((expected(trainer) - expected(engine)).abs() < expected(5.0) - 0.5, "{} and {}", trainer, engine);
    }

    #[test]
    fn a_widened_network_keeps_its_scores(position in random_position()) {
        prop_assert_eq!(WIDENED.evaluate(&position), TRAINED.evaluate(&position));
    }

    #[test]
    fn a_network_of_an_earlier_shape_grows_with_its_scores(position in random_position()) {
        let [new, old] = GROWN.each_ref().map(|network| network.evaluate(&position));
        prop_assert_eq!(new, old);
    }
}

#[test]
fn a_neuron_with_two_sums_gets_their_mean() {
    let old = fixture(include_bytes!("../../../tests/fixtures/formats/v4.nnue"));
    let new = network_of(&model_of(&old, old.width()));
    assert!(old.is_pairwise() && !new.is_pairwise());
    for (mean, [one, other]) in new.inputs.iter().zip(old.inputs.as_chunks().0) {
        assert!((0..LANES).all(|lane| (2 * mean.0[lane] - one.0[lane] - other.0[lane]).abs() <= 1));
    }
}

#[test]
fn a_score_that_the_search_has_faded_leaves_nothing_to_learn() {
    let fresh: Position = "3akab2/9/4b4/9/9/9/9/2C6/4N4/3K5 w - - 0 50".parse().unwrap();
    let stale = "3akab2/9/4b4/9/9/9/9/2C6/4N4/3K5 w - - 53 50".parse().unwrap();
    let logit = score(&MODEL, &fresh) / LOGIT as f32;
    let loss = |position, logit| MODEL.loss(&[Sample::new(position, samples::sigmoid(logit))]);
    assert!(loss(&fresh, logit) < 1e-9 && loss(&stale, 0.75 * logit) < 1e-9 && loss(&stale, logit) > 1e-4);
}

/// The positions of a random game that captures when it can, so that they fall in several buckets.
fn batch() -> Vec<Sample> {
    let (mut position, mut rng, mut batch) = (Position::start(), rng(), Vec::new());
    while let Some(&mv) = position.legal_moves().choose(&mut rng).filter(|_| batch.len() < 90) {
        let capture = position.legal_moves().into_iter().find(|&mv| position.is_capture(mv));
        position.make(capture.filter(|_| batch.len() % 4 == 0).unwrap_or(mv));
        let mut setup = position.setup();
        setup.halfmove_clock = batch.len() as u32 % 60;
        batch.push(Sample::new(&setup.validate().unwrap(), rand::RngExt::random(&mut rng)));
    }
    batch.sort_by_key(|sample| sample.bucket);
    assert!(shares(&batch).len() > 2);
    batch
}

/// A small model in which every layer bears on the score.
fn small_model() -> ValueModel {
    let (mut model, mut rng) = (model_of(&Network::untrained(), 2 * LANES), rng());
    let mut noise = || rand::RngExt::random_range(&mut rng, -0.2..0.2);
    model.head.skip.iter_mut().for_each(|weights| weights.0.fill_with(&mut noise));
    model.head.tails.iter_mut().for_each(|tail| tail.output_weights.fill_with(&mut noise));
    model
}

/// Where the steepest few of some slopes are.
fn steepest(slopes: &[f32]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..slopes.len()).collect();
    places.sort_by(|&one, &other| slopes[other].abs().total_cmp(&slopes[one].abs()));
    places.into_iter().take(3).collect()
}

#[test]
fn the_heads_gradient_agrees_with_finite_differences() {
    const STEP: f32 = 0.001;
    let (mut model, batch) = (small_model(), batch());
    let (loss, gradient) = model.backpropagate(&shares(&batch));
    assert!((loss - model.loss(&batch)).abs() < 1e-6);
    let tail = size_of_val(&gradient.tails[0]) / 4;
    let (layer, first) = (gradient.tails[0].l2_biases.len(), tail * usize::from(batch[batch.len() - 1].bucket));
    // A tail's four parts are tried one by one.
    let parts = [0..L1, L1..tail - 2 * layer, tail - 2 * layer..tail - layer, tail - layer..tail];
    let parts = parts.map(|part| (2, first + part.start..first + part.end));
    for (table, part) in gradient.tables().map(|slopes| 0..slopes.len()).into_iter().enumerate().chain(parts) {
        let slopes = gradient.tables()[table];
        for place in steepest(&slopes[part.clone()]).into_iter().map(|place| part.start + place) {
            let [below, above, _] = [-STEP, 2.0 * STEP, -STEP].map(|step| {
                model.head.tables_mut()[table][place] += step;
                model.loss(&batch)
            });
            let (slope, found) = ((above - below) as f32 / (2.0 * STEP), slopes[place]);
            // The loss is rounded to about 3e-7, which a step magnifies.
            let is_near = (slope - found).abs() <= 0.0003 + 0.02 * slope.abs();
            assert!(found.abs() > 0.002 && is_near, "{table}, {place}: {slope}, {found}");
        }
    }
}

#[test]
fn the_transformers_gradient_agrees_with_finite_differences() {
    let (mut model, batch) = (small_model(), batch());
    // A step of a quantised weight is large, so every layer's sums are kept from the edges of their range.
    bytemuck::cast_slice_mut(&mut model.head.l1).iter_mut().for_each(|weight: &mut f32| *weight /= 8.0);
    for tail in &mut model.head.tails {
        tail.l2_weights.as_flattened_mut().iter_mut().for_each(|weight| *weight /= 4.0);
        tail.output_weights.iter_mut().for_each(|weight| *weight *= 8.0);
    }
    for column in &mut model.columns {
        column.weights.iter_mut().for_each(|row| row.0.iter_mut().for_each(|weight| *weight /= 3));
        column.weights[column::BIAS].0.fill(ACTIVATION_SCALE / 2);
        column.weights[column::BIAS].0[..2].copy_from_slice(&[-ACTIVATION_SCALE, 2 * ACTIVATION_SCALE]);
    }
    model.backpropagate(&shares(&batch));
    for index in 0..model.columns.len() {
        let gradient = backprop::column_gradient(index, &model.jobs, &shares(&batch));
        assert!(gradient.iter().all(|slopes| slopes.0[..2] == [0.0; 2]), "a clipped sum has a slope");
        let slopes: &[f32] = bytemuck::cast_slice(&gradient);
        let (inputs, biases) = slopes.split_at(column::BIAS * LANES);
        for place in steepest(inputs).into_iter().chain(steepest(biases).into_iter().map(|at| inputs.len() + at)) {
            let [below, above, _] = [-1, 2, -1].map(|step| {
                model.columns[index].weights[place / LANES].0[place % LANES] += step;
                model.loss(&batch)
            });
            let (slope, found) = ((above - below) as f32 * f32::from(ACTIVATION_SCALE) / 2.0, slopes[place]);
            assert!(found != 0.0 && (slope - found).abs() <= 0.03 * slope.abs(), "{index}, {place}: {slope}, {found}");
        }
    }
}
