//! What the page is told of a game: a `Table` of `web/src/checkers/types.d.ts`.

use serde_json::{Map, Value, json};

use super::state::{CheckersState, holes};
use crate::checkers::{Color, Ending, Game, Hole, Move};
use crate::play::seat::Seats;

impl CheckersState {
    pub(super) fn describe(&self, seats: Seats, at: Option<usize>) -> Value {
        let (whole, ply) = (self.whole_record().game, self.record.game.turns().len());
        let line = whole.turns().iter().map(|&(color, mv)| json!([self.seat(color), mv.to_string()]));
        let is_seated = !seats.is_empty();
        json!({
            "players": self.players(),
            "start": whole.start().to_string(),
            "ply": ply,
            "line": line.collect::<Value>(),
            "position": self.describe_position(seats, &whole, at.unwrap_or(ply).min(whole.turns().len())),
            "isOver": self.is_over(),
            "isPaused": self.is_paused,
            "isThinking": self.thinker().is_some(),
            "mostIdleRounds": Game::MOST_IDLE_ROUNDS,
            "may": {
                "undo": is_seated && self.undo_target(seats).is_some(),
                "redo": is_seated && self.redo_target(seats).is_some(),
                "restart": is_seated,
                "pause": is_seated && self.is_left_to_computers(),
                "hint": !self.is_contest(),
            },
        })
    }

    pub(super) fn summarise(&self) -> Value {
        let game = &self.record.game;
        let winners = game.ranking().into_iter().filter(|&(place, _)| place == 1).map(|(_, color)| self.seat(color));
        json!({ "players": self.players(), "plies": game.turns().len(), "winners": self.is_over().then(|| Vec::from_iter(winners)) })
    }

    fn players(&self) -> Value {
        let player = |color: Color| {
            let occupant = &self.record.occupants[color as usize];
            json!({ "color": color.name(), "kind": occupant.player.to_string(), "name": occupant.name() })
        };
        self.colors().map(player).collect()
    }

    fn describe_position(&self, seats: Seats, whole: &Game, ply: usize) -> Value {
        let game = whole.until(ply);
        let position = game.position();
        let marbles = Hole::all().filter_map(|hole| Some((hole.to_string(), json!(position.get(hole)?.name()))));
        let last_moved = game.turns().iter().rposition(|&(_, mv)| mv != Move::Pass);
        let last_route = last_moved.map(|turn| whole.until(turn).position().route(game.turns()[turn].1));
        let may_move = ply == self.record.game.turns().len() && !self.is_over() && self.plays(seats, position.turn());
        let moves = if may_move { position.legal_moves() } else { Vec::new() };
        let routes = moves.iter().map(|&mv| holes(&position.route(mv)));
        let mut hops = Map::new();
        for &mv in &moves {
            let Move::Go(start, end) = mv else { continue };
            for from in [start, end] {
                hops.insert(format!("{start}-{from}"), position.hops(start, from).map(|to| to.to_string()).collect());
            }
        }
        let ranking = game.ranking().into_iter().map(|(place, color)| {
            let distance = position.is_playing(color).then(|| position.distance_left(color));
            json!({ "seat": self.seat(color), "place": place, "distance": distance })
        });
        json!({
            "ply": ply,
            "text": position.to_string(),
            "marbles": marbles.collect::<Map<_, _>>(),
            "turn": self.seat(position.turn()),
            "lastRoute": holes(&last_route.unwrap_or_else(|| Move::Pass.into())),
            "routes": routes.collect::<Value>(),
            "hops": hops,
            "ranking": ranking.collect::<Value>(),
            "idleRounds": game.idle_rounds(),
            "ending": game.ending().map(|ending| match ending {
                Ending::Finished => "finished",
                Ending::Stalled => "stalled",
                Ending::TooLong => "tooLong",
            }),
        })
    }
}
