//! An engine as the user describes it: `cmd=...,proto=ucci,option.Hash=64`.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::dialect::{Letters, Protocol, TimeUnit};
use super::named::Named;
use crate::arena::limits::{Limits, parse_count};
use crate::board::{Ranks, excerpt};
use crate::rules::RuleSet;

const KEYS: &str = "cmd, name, dir, proto, ranks, letters, time-unit, combine, mate, scale, tc, movetime, nodes, depth, \
                    ponder, option.NAME";

/// What is `None` is detected, or taken from the match.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Spec {
    pub(crate) command: String,
    pub(crate) name: Option<String>,
    pub(crate) directory: Option<PathBuf>,
    pub(crate) options: Vec<(String, String)>,
    /// Options that are set only if it lists them.
    pub(super) wishes: Vec<(&'static str, String)>,
    pub(crate) limits: Limits,
    pub(crate) ponder: Option<bool>,
    /// Those of the match.
    pub(crate) rules: RuleSet,
    /// What its scores are multiplied by for adjudication.
    pub(crate) scale: Option<f64>,
    /// The score from which it takes the plies to a mate.
    pub(super) mate: Option<u32>,
    /// Whether it obeys several limits at once.
    pub(super) combines: Option<bool>,
    pub(super) protocol: Option<Protocol>,
    pub(super) ranks: Option<Ranks>,
    pub(super) letters: Option<Letters>,
    pub(super) time_unit: Option<TimeUnit>,
}

impl Spec {
    /// The program and its arguments. A relative path is looked for in the engine's directory, then in ours.
    pub(super) fn command_line(&self) -> Result<(PathBuf, Vec<String>), String> {
        let locate = |program: &str| {
            let names = [program.to_owned(), format!("{program}{}", std::env::consts::EXE_SUFFIX)];
            let folders = self.directory.as_deref().into_iter().chain([Path::new("")]);
            let places = folders.flat_map(|folder| names.each_ref().map(|name| folder.join(name)));
            places.filter(|path| path.is_file()).find_map(|path| std::path::absolute(path).ok())
        };
        // A path with spaces needs no quotes if it has no arguments.
        if let Some(program) = locate(&self.command) {
            return Ok((program, Vec::new()));
        }
        let command = if cfg!(windows) { self.command.replace('\\', "/") } else { self.command.clone() };
        let mut words = shlex::split(&command).ok_or("cmd has an unclosed quote")?.into_iter();
        let program = words.next().ok_or("cmd names no program")?;
        Ok((locate(&program).unwrap_or(program.into()), words.collect()))
    }

    /// What to call the engine until it has introduced itself.
    pub(crate) fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.command.clone())
    }

    pub(super) fn program_name(&self) -> Option<String> {
        Some(Path::file_stem(&self.command_line().ok()?.0)?.to_string_lossy().into_owned())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        fn once<T>(slot: &mut Option<T>, value: T) -> Result<(), String> {
            slot.replace(value).map_or(Ok(()), |_| Err("given twice".into()))
        }
        match key {
            "cmd" | "name" | "dir" if value.is_empty() => Err("needs a value".into()),
            "cmd" if !self.command.is_empty() => Err("given twice".into()),
            "cmd" => {
                self.command = value.into();
                Ok(())
            }
            "name" => once(&mut self.name, value.into()),
            "dir" => once(&mut self.directory, value.into()),
            "proto" => once(&mut self.protocol, Named::parse(value)?),
            "ranks" => once(&mut self.ranks, Named::parse(value)?),
            "letters" => once(&mut self.letters, Named::parse(value)?),
            "time-unit" => once(&mut self.time_unit, Named::parse(value)?),
            "combine" => once(&mut self.combines, Named::parse(value)?),
            "mate" => once(&mut self.mate, parse_count(value)?),
            "scale" => {
                let scale = value.parse().ok().filter(|scale: &f64| *scale > 0.0 && scale.is_finite());
                once(&mut self.scale, scale.ok_or_else(|| format!("'{}' is not a number above 0", excerpt(value)))?)
            }
            "ponder" => once(&mut self.ponder, Named::parse(value)?),
            "tc" => once(&mut self.limits.tc, value.parse()?),
            "movetime" => once(&mut self.limits.movetime, parse_count(value)?),
            "nodes" => once(&mut self.limits.nodes, parse_count(value)?),
            "depth" => once(&mut self.limits.depth, parse_count(value)?),
            _ => {
                let name = key.strip_prefix("option.").filter(|name| !name.is_empty());
                let name = name.ok_or_else(|| format!("no such setting; there are {KEYS}"))?;
                self.options.push((name.into(), value.into()));
                Ok(())
            }
        }
    }
}

impl FromStr for Spec {
    type Err = String;

    fn from_str(text: &str) -> Result<Spec, String> {
        // A line break in an option would reach the engine as a command.
        if text.contains(char::is_control) {
            return Err("an engine's settings cannot hold a control character".into());
        }
        let mut spec = Spec::default();
        for (index, item) in text.replace(",,", "\0").split(',').filter(|item| !item.trim().is_empty()).enumerate() {
            let item = item.replace('\0', ",");
            let (key, value) = match item.split_once('=') {
                Some(pair) => pair,
                None if index == 0 => ("cmd", item.as_str()),
                None => return Err(format!("'{}' is not KEY=VALUE; write ,, for a comma in a value", excerpt(&item))),
            };
            spec.set(key.trim(), value.trim()).map_err(|cause| format!("{}: {cause}", excerpt(key)))?;
        }
        if spec.command.is_empty() {
            return Err("an engine needs cmd=PROGRAM".into());
        }
        Ok(spec)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_is_read() {
        let text = "cmd=e -x 'a b',name=A,,B,dir=d,proto=UCCI,ranks=1-10,letters=he,time-unit=s,ponder=true,\
                    combine=true,mate=5000,scale=0.5,\
                    tc=1+0.5,movetime=7,nodes=8,depth=9,option.Skill Level=3,option.Book=a=b";
        let spec: Spec = text.parse().unwrap();
        let expected = Spec {
            command: "e -x 'a b'".into(),
            name: Some("A,B".into()),
            directory: Some("d".into()),
            options: vec![("Skill Level".into(), "3".into()), ("Book".into(), "a=b".into())],
            wishes: Vec::new(),
            limits: Limits { tc: "1+0.5".parse().ok(), movetime: Some(7), nodes: Some(8), depth: Some(9) },
            ponder: Some(true),
            rules: RuleSet::Asian,
            scale: Some(0.5),
            mate: Some(5000),
            combines: Some(true),
            protocol: Some(Protocol::Ucci),
            ranks: Some(Ranks::FromOne),
            letters: Some(Letters::He),
            time_unit: Some(TimeUnit::Seconds),
        };
        assert_eq!(spec, expected);
        assert_eq!(spec.command_line().unwrap(), ("e".into(), vec!["-x".into(), "a b".into()]));
    }

    #[test]
    fn a_bare_program_is_the_command() {
        assert_eq!("./e,depth=2".parse::<Spec>(), "cmd=./e,depth=2".parse());
    }

    #[test]
    fn errors_name_the_setting() {
        for (text, cause) in [
            ("name=a", "needs cmd="),
            ("cmd=", "cmd: needs a value"),
            ("cmd=a,cmd=b", "cmd: given twice"),
            ("cmd=a,proto=xboard", "proto: 'xboard' is not uci or ucci"),
            ("cmd=a,nodes=0", "nodes: '0' is not a whole number above 0"),
            ("cmd=a,scale=nan", "scale: 'nan' is not a number above 0"),
            ("cmd=a,Hash=1", "Hash: no such setting"),
            ("cmd=a,b", "'b' is not KEY=VALUE"),
            ("cmd=a,option.x=1\nquit", "control character"),
        ] {
            let error = text.parse::<Spec>().unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
