//! A legal position, and making and unmaking moves in it.

use std::hash::{Hash, Hasher};

use super::danger::Danger;
use super::zobrist::{BLACK_TO_MOVE, Keys, PARTS};
use super::{Cell, Color, Move, Piece, PieceKind, PieceSet, Placement, Setup, Square};

/// The longest step, which is an elephant's.
const REACH: usize = 34;

/// A legal position with its side to move and its FEN counters. It is read from and shown as a FEN.
///
/// Two positions are equal when their pieces and side to move are; the counters do not count.
///
/// ```
/// use hanxin::{Color, Position};
///
/// let mut position = Position::start();
/// let capture = "h2h9".parse()?;
/// assert!(position.is_capture(capture) && !position.gives_check(capture));
/// assert!(position.see(capture) < Some(0)); // The chariot takes back.
/// position.play(capture)?;
/// assert_eq!(position.attackers("h9".parse()?, Color::Black), ["i9".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias = "Board", alias = "fen")]
pub struct Position {
    /// Longer than the squares need, so that `around` has no bounds to check.
    cells: [Cell; 256 + 2 * REACH],
    /// The piece list, indexed by the piece's cell. Index 0 takes the writes for "no piece captured".
    squares: [Square; 256],
    /// The pieces on the board, indexed by `Cell::owner`.
    pub(super) alive: [PieceSet; 4],
    /// Occupied cells, walls included, so that a scan along a line always ends.
    pub(super) rows: [u16; 16],
    pub(super) columns: [u16; 16],
    keys: Keys,
    side: Color,
    /// That of the side to move's king.
    pub(super) danger: Danger,
    halfmove_clock: u32,
    /// Plies since Red's first move.
    ply: u32,
}

/// What `unmake` needs to take a move back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Undo {
    keys: Keys,
    halfmove_clock: u32,
    danger: Danger,
    pub(crate) captured: Cell,
}

/// What a move does to the pieces.
#[derive(Clone, Copy, Debug)]
struct Change {
    left: Placement,
    arrived: Placement,
    captured: Placement,
}

impl Position {
    /// The position in which a game starts.
    pub fn start() -> Position {
        Position::from_valid(&Setup::start())
    }

    /// The caller has checked the number and the squares of the pieces.
    pub(super) fn from_valid(setup: &Setup) -> Position {
        let mut position = Position {
            cells: [Cell::WALL; _],
            squares: [Square::NOWHERE; 256],
            alive: [0; 4],
            rows: [u16::MAX; 16],
            columns: [u16::MAX; 16],
            keys: Keys { whole: if setup.side_to_move == Color::Black { BLACK_TO_MOVE } else { 0 }, ..Keys::EMPTY },
            side: setup.side_to_move,
            danger: Danger::default(),
            halfmove_clock: setup.halfmove_clock.min(Setup::LARGEST_COUNTER),
            ply: (setup.move_number.clamp(1, Setup::LARGEST_COUNTER) - 1) * 2 + setup.side_to_move as u32,
        };
        for square in Square::all() {
            position.vacate(square);
            if let Some(Piece { color, kind }) = setup.get(square) {
                let cell = Cell::new(color, kind, position.count(color, kind) as u8);
                position.occupy(square, cell);
                position.alive[cell.owner()] |= cell.bit();
                position.keys.toggle(Placement::of(cell, square));
            }
        }
        position.danger = position.danger_to(position.side);
        position
    }

    /// Whose turn it is.
    #[inline(always)]
    #[doc(alias = "turn")]
    pub fn side_to_move(&self) -> Color {
        self.side
    }

    /// The piece on `square`, if any.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.cell(square).piece()
    }

    /// Every piece with its square, rank by rank from `a0`.
    #[doc(alias = "piece_map")]
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::all().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    #[doc(alias = "is_check")]
    pub fn in_check(&self) -> bool {
        self.danger.is_check()
    }

    /// The number of the move about to be played. It starts at 1 and grows after each of Black's moves.
    #[doc(alias = "fullmove_number", alias = "fullmoves")]
    pub fn move_number(&self) -> u32 {
        self.ply / 2 + 1
    }

    /// The plies since the last capture.
    #[inline(always)]
    #[doc(alias = "halfmoves", alias = "rule60")]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The Zobrist key of the pieces and the side to move. It is the same on every machine, but a later release may
    /// change it, and it is not that of any book format.
    #[inline(always)]
    #[doc(alias = "zobrist", alias = "zobrist_hash")]
    pub fn key(&self) -> u64 {
        self.keys.whole
    }

    #[inline(always)]
    pub(crate) fn key_after(&self, mv: Move) -> u64 {
        let (mut keys, Change { left, arrived, captured }) = (self.keys, self.change(mv));
        [left, arrived, captured].into_iter().for_each(|placement| keys.toggle(placement));
        keys.whole ^ BLACK_TO_MOVE
    }

    /// Keys of parts of the position, which many positions of one search share.
    #[inline(always)]
    pub(crate) fn part_keys(&self) -> [u16; PARTS] {
        self.keys.parts
    }

    #[inline(always)]
    pub(crate) fn cell(&self, square: Square) -> Cell {
        self.cells[square.index()]
    }

    /// The cells at each step from a square of the board. That is quicker than working out their squares.
    #[inline(always)]
    pub(super) fn around(&self, square: Square) -> impl Fn(i8) -> Cell {
        let cells = &self.cells[usize::from(square.0.wrapping_sub(REACH as u8))..][..=2 * REACH];
        #[inline(always)]
        move |step| cells[REACH.wrapping_add_signed(step.into())]
    }

    /// Where a piece stands, or `Square::NOWHERE` once it is captured.
    #[inline(always)]
    pub(crate) fn square_of(&self, cell: Cell) -> Square {
        self.squares[usize::from(cell.0)]
    }

    /// Where a side's king stands.
    #[inline(always)]
    #[doc(alias = "king_of")]
    pub fn king(&self, color: Color) -> Square {
        self.square_of(Cell::new(color, PieceKind::King, 0))
    }

    #[inline(always)]
    pub(crate) fn army(&self, color: Color) -> PieceSet {
        self.alive[color as usize + 1]
    }

    #[inline(always)]
    pub(crate) fn count(&self, color: Color, kind: PieceKind) -> u32 {
        (self.army(color) & kind.set()).count_ones()
    }

    /// How many horses, cannons and chariots the two sides have.
    #[inline(always)]
    pub(crate) fn heavy_pieces(&self) -> u32 {
        (self.army(Color::Red) & PieceKind::HEAVY).count_ones()
            + (self.army(Color::Black) & PieceKind::HEAVY).count_ones()
    }

    #[inline(always)]
    pub(crate) fn squares_of(&self, color: Color, kind: PieceKind) -> impl Iterator<Item = Square> {
        Cell::each(color, self.army(color) & kind.set()).map(|cell| self.square_of(cell))
    }

    /// Every piece on the board.
    #[inline(always)]
    pub(crate) fn placements(&self) -> impl Iterator<Item = Placement> {
        let cells =
            Cell::each(Color::Red, self.army(Color::Red)).chain(Cell::each(Color::Black, self.army(Color::Black)));
        cells.map(|cell| Placement::of(cell, self.square_of(cell)))
    }

    /// Whether a legal move captures.
    #[inline(always)]
    pub fn is_capture(&self, mv: Move) -> bool {
        !self.cell(mv.to()).is_empty()
    }

    /// Where a move puts its piece.
    #[inline(always)]
    pub(crate) fn arrival(&self, mv: Move) -> Placement {
        Placement::of(self.cell(mv.from()), mv.to())
    }

    #[inline(always)]
    fn change(&self, mv: Move) -> Change {
        Change {
            left: Placement::of(self.cell(mv.from()), mv.from()),
            arrived: self.arrival(mv),
            captured: Placement::of(self.cell(mv.to()), mv.to()),
        }
    }

    /// Plays a move that is known to be legal.
    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move) -> Undo {
        let (mover, captured, change) = (self.cell(mv.from()), self.cell(mv.to()), self.change(mv));
        let undo = self.turn();
        self.keys.toggle(change.left);
        self.keys.toggle(change.arrived);
        self.keys.toggle(change.captured);
        self.vacate(mv.from());
        self.occupy(mv.to(), mover);
        self.squares[usize::from(captured.0)] = Square::NOWHERE;
        self.alive[captured.owner()] &= !captured.bit();
        self.halfmove_clock = if captured.is_empty() { self.halfmove_clock + 1 } else { 0 };
        self.danger = self.danger_to(self.side);
        Undo { captured, ..undo }
    }

    #[inline(always)]
    pub(crate) fn unmake(&mut self, mv: Move, undo: &Undo) {
        let (to, captured) = (mv.to(), undo.captured);
        self.occupy(mv.from(), self.cell(to));
        self.cells[to.index()] = captured;
        self.squares[usize::from(captured.0)] = to;
        self.alive[captured.owner()] |= captured.bit() & !Cell::EMPTY.bit();
        self.rows[usize::from(to.row())] ^= u16::from(captured.is_empty()) << to.column();
        self.columns[usize::from(to.column())] ^= u16::from(captured.is_empty()) << to.row();
        self.unmake_null(undo);
    }

    /// The position less a piece other than a king. The others keep their identities, and either king may be in check.
    pub(crate) fn without(&self, square: Square) -> Position {
        let (mut position, piece) = (self.clone(), self.cell(square));
        position.keys.toggle(Placement::of(piece, square));
        position.vacate(square);
        position.squares[usize::from(piece.0)] = Square::NOWHERE;
        position.alive[piece.owner()] &= !piece.bit();
        position.danger = position.danger_to(position.side);
        position
    }

    /// The null move: hands the turn to the other side without moving. The mover is not in check.
    #[inline(always)]
    pub(crate) fn make_null(&mut self) -> Undo {
        let undo = self.turn();
        self.danger = self.danger_to(self.side);
        undo
    }

    #[inline(always)]
    fn turn(&mut self) -> Undo {
        let undo =
            Undo { keys: self.keys, halfmove_clock: self.halfmove_clock, danger: self.danger, captured: Cell::EMPTY };
        self.keys.whole ^= BLACK_TO_MOVE;
        self.side = !self.side;
        self.ply += 1;
        undo
    }

    #[inline(always)]
    pub(crate) fn unmake_null(&mut self, undo: &Undo) {
        (self.keys, self.halfmove_clock, self.danger) = (undo.keys, undo.halfmove_clock, undo.danger);
        self.side = !self.side;
        self.ply -= 1;
    }

    #[inline(always)]
    fn vacate(&mut self, square: Square) {
        self.cells[square.index()] = Cell::EMPTY;
        self.rows[usize::from(square.row())] &= !(1 << square.column());
        self.columns[usize::from(square.column())] &= !(1 << square.row());
    }

    #[inline(always)]
    fn occupy(&mut self, square: Square, cell: Cell) {
        self.cells[square.index()] = cell;
        self.squares[usize::from(cell.0)] = square;
        self.rows[usize::from(square.row())] |= 1 << square.column();
        self.columns[usize::from(square.column())] |= 1 << square.row();
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::start()
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.side == other.side && Square::all().all(|square| self.cell(square).code() == other.cell(square).code())
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}
