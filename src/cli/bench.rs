//! `hanxin bench`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use crate::engine::Engine;
use crate::nnue::Network;
use crate::rules::Game;
use crate::search::Limits;

/// Openings, middlegames and endings.
const POSITIONS: [&str; 12] = [
    "startpos",
    "startpos moves h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7 h6g6 i7i8",
    "startpos moves c3c4 b7c7 h2e2 c9e7 b0a2 c6c5 a0b0 c5c4 h0g2 a9a8 i0h0 a8d8",
    "startpos moves g0e2 h7d7 h0g2 h9g7 i0h0 i9h9 g3g4 h9h5 b0c2 c6c5 h2i2 h5d5",
    "startpos moves h2e2 h7e7 h0g2 h9g7 i0h0 i9i8 b0c2 i8d8 g3g4 b9a7 c3c4 b7c7 a0b0 d8d4 g2f4 d4c4",
    "2bakab2/4n4/1c2c1n2/p1p1p3p/3r2p2/2P6/P3P1PRP/2N1C1N1C/4A4/2BAK1B2 w - - 4 16",
    "3akab2/1r7/2n1b2c1/p3p1R1p/2p6/1c3NP2/P1Pr4P/C1N1B3C/4A4/1R2KAB2 b - - 2 19",
    "2b1ka3/4a4/4b1n2/p3R3p/2p2r3/6B2/P1c1P3P/2N1C4/4A4/2BAK4 w - - 0 28",
    "3ak1b2/4a4/4b4/2N1p3p/p4n3/4P1P2/1c6P/3CB4/4A4/2B1KA3 b - - 6 37",
    "2bak4/4a4/4b4/4P4/2R6/8r/9/4B1C2/4A4/3AK4 w - - 3 52",
    "3aka3/9/4b4/3PN4/6b2/9/4p1c2/4B4/4A4/4K4 w - - 0 61",
    "4ka3/4a4/9/2R6/9/9/3n5/9/9/3K5 w - - 0 70",
];

/// Search fixed positions to a fixed depth. The node count is the same on every machine
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanxin bench")]
pub(super) struct Arguments {
    /// In plies
    #[arg(default_value_t = 14, value_parser = clap::value_parser!(u32).range(1..=245))]
    depth: u32,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let mut engine = Engine::with_hash(16)?;
    let mut out = io::stdout().lock();
    writeln!(out, "vector path: {}", crate::platform::cpu::best_level())?;
    writeln!(out, "network: {}", Network::embedded().name())?;
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for (line, number) in POSITIONS.iter().zip(1..) {
        engine.new_game();
        let best = engine.search(&line.parse::<Game>()?, &Limits::depth(arguments.depth)).swap_remove(0);
        let mv = best.best_move().map(|mv| mv.to_string()).unwrap_or_default();
        writeln!(out, "position {number:2}: {mv} {:9} {:9} nodes", best.score.to_string(), best.nodes)?;
        (nodes, time) = (nodes + best.nodes, time + best.time);
    }
    writeln!(out, "{nodes} nodes {} nps", u128::from(nodes) * 1_000_000 / time.as_micros().max(1))?;
    Ok(ExitCode::SUCCESS)
}
