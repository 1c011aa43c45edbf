//! A legal position, and making and unmaking moves in it.

use super::checks::Danger;
use super::keys::{BLACK_TO_MOVE, Keys};
use super::{Cell, Color, IllegalMove, Move, Piece, PieceKind, PieceSet, Placement, Setup, Square};

/// A legal position with its side to move and its FEN counters. It is read from and shown as a FEN.
///
/// Two positions are equal when their pieces and side to move are; the counters do not count.
#[derive(Clone)]
pub struct Position {
    cells: [Cell; 256],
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
    quiet_plies: u32,
    /// Plies since Red's first move.
    ply: u32,
}

/// What `unmake` needs to take a move back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Undo {
    keys: Keys,
    quiet_plies: u32,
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
            cells: [Cell::WALL; 256],
            squares: [Square::NOWHERE; 256],
            alive: [0; 4],
            rows: [u16::MAX; 16],
            columns: [u16::MAX; 16],
            keys: Keys { whole: if setup.side == Color::Black { BLACK_TO_MOVE } else { 0 }, parts: 0 },
            side: setup.side,
            danger: Danger::default(),
            quiet_plies: setup.quiet_plies.min(Setup::LARGEST_COUNTER),
            ply: (setup.move_number.clamp(1, Setup::LARGEST_COUNTER) - 1) * 2 + setup.side as u32,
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
    pub fn side_to_move(&self) -> Color {
        self.side
    }

    /// The piece on `square`, if any.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.cell(square).piece()
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.danger.is_check()
    }

    /// The number of the move about to be played. It starts at 1 and grows after each of Black's moves.
    pub fn move_number(&self) -> u32 {
        self.ply / 2 + 1
    }

    /// Plays a move, or says why it is illegal and leaves the position as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check_move(mv)?;
        self.make(mv);
        Ok(())
    }

    /// Plies since the last capture.
    #[inline(always)]
    pub(crate) fn quiet_plies(&self) -> u32 {
        self.quiet_plies
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.keys.whole
    }

    #[inline(always)]
    pub(crate) fn key_after(&self, mv: Move) -> u64 {
        let (mut keys, Change { left, arrived, captured }) = (self.keys, self.change(mv));
        [left, arrived, captured].into_iter().for_each(|placement| keys.toggle(placement));
        keys.whole ^ BLACK_TO_MOVE
    }

    /// Keys of the pawns, of the guards and kings, of Red's other pieces, and of Black's.
    #[inline(always)]
    pub(crate) fn part_keys(&self) -> [u16; 4] {
        std::array::from_fn(|part| (self.keys.parts >> (16 * part)) as u16)
    }

    #[inline(always)]
    pub(crate) fn cell(&self, square: Square) -> Cell {
        self.cells[square.index()]
    }

    /// Where a piece stands, or `Square::NOWHERE` once it is captured.
    #[inline(always)]
    pub(crate) fn square_of(&self, cell: Cell) -> Square {
        self.squares[usize::from(cell.0)]
    }

    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Square {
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

    #[inline(always)]
    pub(crate) fn is_capture(&self, mv: Move) -> bool {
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
        self.quiet_plies = if captured.is_empty() { self.quiet_plies + 1 } else { 0 };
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
        self.unpass(undo);
    }

    /// Hands the turn to the other side, which is not in check, without moving.
    #[inline(always)]
    pub(crate) fn pass(&mut self) -> Undo {
        let undo = self.turn();
        self.danger = self.danger_to(self.side);
        undo
    }

    #[inline(always)]
    fn turn(&mut self) -> Undo {
        let undo = Undo { keys: self.keys, quiet_plies: self.quiet_plies, danger: self.danger, captured: Cell::EMPTY };
        self.keys.whole ^= BLACK_TO_MOVE;
        self.side = !self.side;
        self.ply += 1;
        undo
    }

    #[inline(always)]
    pub(crate) fn unpass(&mut self, undo: &Undo) {
        (self.keys, self.quiet_plies, self.danger) = (undo.keys, undo.quiet_plies, undo.danger);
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
