//! The board and game files. Nothing here reaches the network, so the linker leaves it out.

use hanxin::Color;
use wasm_bindgen::prelude::*;

use crate::js_error;

#[wasm_bindgen]
pub struct Board(hanxin_common::Board);

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new(line: &str) -> Result<Board, JsError> {
        hanxin_common::Board::new(line).map(Board).map_err(js_error)
    }

    pub fn parse(&self, text: &str) -> Result<String, JsError> {
        Ok(self.0.parse(text).map_err(js_error)?.to_string())
    }

    pub fn push(&mut self, text: &str) -> Result<String, JsError> {
        Ok(self.0.push(text).map_err(js_error)?.to_string())
    }

    pub fn pop(&mut self) -> Option<String> {
        self.0.pop().map(|mv| mv.to_string())
    }

    /// With a space between them, as one string is much quicker to hand over than many.
    pub fn legal_moves(&self) -> String {
        Vec::from_iter(self.0.position().legal_moves().iter().map(ToString::to_string)).join(" ")
    }

    pub fn line(&self) -> String {
        self.0.game().to_string()
    }

    pub fn fen(&self) -> String {
        self.0.position().to_string()
    }

    pub fn key(&self) -> u64 {
        self.0.position().key()
    }

    pub fn is_red_to_move(&self) -> bool {
        self.0.position().side_to_move() == Color::Red
    }

    pub fn is_check(&self) -> bool {
        self.0.position().in_check()
    }

    pub fn ask(&self, question: &str) -> Result<String, JsError> {
        self.0.ask(question).map_err(js_error)
    }
}

#[wasm_bindgen]
pub struct Games(hanxin_common::Games);

#[wasm_bindgen]
impl Games {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, name: &str, encoding: Option<String>) -> Result<Games, JsError> {
        hanxin_common::Games::from_bytes(bytes, name, encoding.as_deref()).map(Games).map_err(js_error)
    }

    pub fn read(&mut self) -> Result<Option<String>, JsError> {
        self.0.next().transpose().map_err(js_error)
    }
}

#[wasm_bindgen]
pub fn to_pgn(request: &str) -> Result<String, JsError> {
    hanxin_common::to_pgn(request).map_err(js_error)
}

#[wasm_bindgen]
pub fn to_dhtmlxq(game: &str) -> Result<String, JsError> {
    hanxin_common::to_dhtmlxq(game).map_err(js_error)
}

#[wasm_bindgen]
pub fn to_xqf(game: &str) -> Result<Vec<u8>, JsError> {
    hanxin_common::to_xqf(game).map_err(js_error)
}
