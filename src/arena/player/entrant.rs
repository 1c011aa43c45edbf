//! An engine that has been admitted to a match, with its name and dialect.

use std::time::Duration;

use anyhow::anyhow;

use super::dialect::{Dialect, Protocol};
use super::program::fingerprint;
use super::score::USUAL_MATES;
use super::spec::Spec;
use super::tryout::Tryout;
use crate::arena::stop::Stop;

/// An engine that is known to start and to play xiangqi.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    pub(crate) spec: Spec,
    pub(crate) dialect: Dialect,
    pub(crate) fingerprint: String,
    /// Ways in which it may not play as the user asked. Each reads on from its name.
    pub(crate) caveats: Vec<String>,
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

    /// What decides how it plays, for a match that resumes, besides its `fingerprint`.
    pub(crate) fn identity(&self) -> String {
        let ponder = if self.spec.ponder == Some(true) { ",ponder=true" } else { "" };
        let options: String = self.spec.options.iter().map(|(name, value)| format!(",option.{name}={value}")).collect();
        let scale = self.spec.scale.map(|scale| format!(",scale={scale}")).unwrap_or_default();
        let mate = self.spec.mate.map(|mate| format!(",mate={mate}")).unwrap_or_default();
        format!("name={},{}{ponder}{scale}{mate}{options}", self.name, self.spec.limits)
    }

    /// The scores from which it may take the plies to a mate.
    pub(super) fn mates(&self) -> &[u32] {
        match (&self.spec.mate, self.dialect.protocol) {
            (Some(mate), _) => std::slice::from_ref(mate),
            (None, Protocol::Ucci) => &USUAL_MATES,
            // UCI's engines do give scores of a hundred pawns for wins that are no mates yet.
            (None, Protocol::Uci) => &USUAL_MATES[1..],
        }
    }

    fn admit(spec: &Spec, patience: Duration, stop: &Stop) -> anyhow::Result<Entrant> {
        let (dialect, introduction) = Tryout { spec, patience, stop }.find_dialect()?;
        let of_limits = dialect.check(spec.limits).map_err(anyhow::Error::msg)?;
        // They are sent all the same, as some engines hide theirs.
        let unlisted = spec.options.iter().filter(|(name, _)| introduction.option(name).is_none());
        let of_options = unlisted.map(|(name, _)| format!("lists no option '{name}', and may ignore it"));
        Ok(Entrant {
            caveats: of_options.chain(of_limits.into_iter().map(str::to_owned)).collect(),
            fingerprint: fingerprint(spec, introduction.name.as_deref()),
            name: spec.name.clone().or(introduction.name).or_else(|| spec.program_name()).unwrap_or_default(),
            spec: spec.clone(),
            dialect,
        })
    }
}
