//! Trying an engine out before the first game, to learn its name and dialect.

use std::time::Duration;

use anyhow::{anyhow, bail};

use super::dialect::{Dialect, Letters, Protocol};
use super::handshake::greet;
use super::named::Named;
use super::output::Message;
use super::process::Process;
use super::spec::Spec;
use crate::arena::fault::{Failure, FaultKind};
use crate::arena::stop::Stop;
use crate::board::{Move, Position, Ranks};

/// Red's one legal move is horse takes horse. An engine that finds it has read the letters, and shows its ranks.
const TEST_POSITION: &str = "2bk5/9/9/9/R8/9/9/3n5/1N6r/3AKAB2 w - - 0 1";

/// An engine that is known to start and to play xiangqi.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    pub(crate) spec: Spec,
    pub(crate) dialect: Dialect,
    /// The user's options that the engine does not list. They are sent all the same, as some engines hide theirs.
    pub(crate) unlisted_options: Vec<String>,
}

impl Entrant {
    /// Tries out each engine, and numbers those that share a name.
    pub(crate) fn admit_all(specs: Vec<Spec>, patience: Duration, stop: &Stop) -> anyhow::Result<Vec<Entrant>> {
        let mut entrants: Vec<Entrant> = Vec::new();
        for spec in specs {
            let mut entrant =
                Entrant::admit(&spec, patience, stop).map_err(|cause| anyhow!("{} {cause}", spec.label()))?;
            let (name, mut copies) = (entrant.name.clone(), 1);
            while entrants.iter().any(|other| other.name == entrant.name) {
                copies += 1;
                entrant.name = format!("{name} #{copies}");
            }
            entrants.push(entrant);
        }
        Ok(entrants)
    }

    /// What decides how it plays, for a match that resumes. The program may have moved meanwhile.
    pub(crate) fn identity(&self) -> String {
        let ponder = if self.spec.ponder == Some(true) { ",ponder=true" } else { "" };
        let options: String = self.spec.options.iter().map(|(name, value)| format!(",option.{name}={value}")).collect();
        format!("name={},{}{ponder}{options}", self.name, self.spec.limits)
    }

    fn admit(spec: &Spec, patience: Duration, stop: &Stop) -> anyhow::Result<Entrant> {
        let mut refusals = Vec::new();
        for protocol in Protocol::candidates(spec.protocol) {
            for letters in Letters::candidates(spec.letters) {
                let (mut process, introduction) = match greet(spec, protocol, patience, stop) {
                    Ok(greeted) => greeted,
                    Err(Failure::Fault { deed, .. }) => {
                        refusals.push(format!("with proto={} it {deed}", protocol.name()));
                        break;
                    }
                    Err(failure) => bail!(failure),
                };
                let ranks = match (spec.ranks, spec.letters) {
                    (Some(ranks), Some(_)) => Ok(ranks),
                    _ => find_ranks(&mut process, spec, letters, patience),
                };
                let ranks = match ranks {
                    Ok(ranks) => ranks,
                    Err(Failure::Fault { deed, .. }) => {
                        refusals.push(format!("with proto={},letters={} it {deed}", protocol.name(), letters.name()));
                        continue;
                    }
                    Err(failure) => bail!(failure),
                };
                process.quit();
                let time_unit = spec.time_unit.unwrap_or_else(|| introduction.time_unit(protocol));
                let options = spec.options.iter().map(|(name, _)| name.clone());
                return Ok(Entrant {
                    unlisted_options: options.filter(|name| introduction.option(name).is_none()).collect(),
                    name: spec.name.clone().or(introduction.name).or_else(|| spec.program_name()).unwrap_or_default(),
                    spec: spec.clone(),
                    dialect: Dialect { protocol, ranks, letters, time_unit },
                });
            }
        }
        bail!("does not answer as a xiangqi engine: {}", refusals.join("; "))
    }
}

fn find_ranks(process: &mut Process, spec: &Spec, letters: Letters, patience: Duration) -> Result<Ranks, Failure> {
    let position: Position = TEST_POSITION.parse().expect("the test position is legal");
    process.send(format!("position fen {}\ngo depth 1", letters.fen(&position)));
    let mut complaint = None;
    let answer = process.expect("move for a test position", patience, |message| match message {
        Message::BestMove(answer) => Some(answer.best),
        Message::Refusal(text) => {
            complaint = Some(text);
            Some(None)
        }
        _ => None,
    })?;
    let text = answer.unwrap_or_else(|| "no move".into());
    let fits = |ranks: &Ranks| Move::parse(&text, *ranks).is_ok_and(|mv| position.check_move(mv).is_ok());
    Ranks::candidates(spec.ranks).into_iter().find(fits).ok_or_else(|| {
        FaultKind::IllegalMove.because(match complaint {
            Some(complaint) => format!("refused a test position: {complaint}"),
            None => format!("played {text} in a test position where only b1d2 (b2d3 with ranks=1-10) is legal"),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_test_position_has_one_move() {
        assert_eq!(TEST_POSITION.parse::<Position>().unwrap().legal_moves(), ["b1d2".parse::<Move>().unwrap()]);
    }
}
