//! Starting an engine and setting its options.

use std::time::Duration;

use super::dialect::{Protocol, TimeUnit};
use super::named::Named;
use super::output::Message;
use super::process::Process;
use super::spec::Spec;
use crate::arena::fault::Failure;
use crate::arena::stop::Stop;
use crate::rules::RuleSet;

/// What an engine says of itself.
#[derive(Default)]
pub(super) struct Introduction {
    pub(super) name: Option<String>,
    options: Vec<String>,
}

impl Introduction {
    /// The engine's own spelling of an option that it has.
    pub(super) fn option(&self, name: &str) -> Option<&str> {
        let plain = |name: &str| name.replace(['_', ' '], "").to_lowercase();
        self.options.iter().map(String::as_str).find(|option| plain(option) == plain(name))
    }

    pub(super) fn time_unit(&self, protocol: Protocol) -> TimeUnit {
        // Its older releases count milliseconds under UCCI without offering the option.
        if protocol == Protocol::Uci || self.is("Fairy-Stockfish") || self.option("usemillisec").is_some() {
            TimeUnit::Milliseconds
        } else {
            TimeUnit::Seconds
        }
    }

    /// These two read `go` alike in both protocols.
    pub(super) fn combines_limits(&self, protocol: Protocol) -> bool {
        protocol == Protocol::Uci || self.is("Fairy-Stockfish") || self.is("Hanxin")
    }

    fn is(&self, engine: &str) -> bool {
        self.name.as_ref().is_some_and(|name| name.starts_with(engine))
    }

    /// Ours go first, so that the user's can override them.
    fn option_commands(&self, spec: &Spec, protocol: Protocol) -> Vec<String> {
        let ours = [
            ("UCI_Variant", "xiangqi"),
            ("usemillisec", (spec.time_unit != Some(TimeUnit::Seconds)).name()),
            ("Ponder", (spec.ponder == Some(true)).name()),
        ];
        let rule =
            (spec.rules != RuleSet::default()).then(|| ("Repetition Rule", RuleSet::OPTION_NAMES[spec.rules as usize]));
        let wishes = spec.wishes.iter().map(|(name, value)| (*name, value.as_str()));
        let ours =
            ours.into_iter().chain(rule).chain(wishes).filter_map(|(name, value)| Some((self.option(name)?, value)));
        let users = spec.options.iter().map(|(name, value)| (self.option(name).unwrap_or(name), value.as_str()));
        ours.chain(users).map(|(name, value)| protocol.set_option(name, value)).collect()
    }
}

/// Starts the engine, and sends it its options.
pub(super) fn greet(
    spec: &Spec,
    protocol: Protocol,
    patience: Duration,
    stop: &Stop,
) -> Result<(Process, Introduction), Failure> {
    let (mut process, mut introduction) = (Process::start(spec, stop)?, Introduction::default());
    process.send(protocol.name());
    process.expect(&format!("{}ok", protocol.name()), patience, |message| {
        match message {
            Message::Greeted => return Some(()),
            Message::Name(name) if !name.is_empty() => introduction.name = Some(name),
            Message::Option(name) => introduction.options.push(name),
            _ => {}
        }
        None
    })?;
    introduction.option_commands(spec, protocol).into_iter().for_each(|command| process.send(command));
    Ok((process, introduction))
}

/// Waits until the engine has dealt with every command so far, and drops what it said meanwhile.
pub(super) fn synchronise(process: &mut Process, patience: Duration) -> Result<(), Failure> {
    process.send("isready");
    process.expect("readyok", patience, |message| (message == Message::Ready).then_some(()))
}
