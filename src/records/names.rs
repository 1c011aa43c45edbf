//! Which files of a folder or an archive are worth opening.

const NO_GAMES: &str = "bmp gif ico jpeg jpg png svg webp mp3 mp4 wav doc docx md pdf ppt pptx xls xlsx css js dll exe \
                        db ini lnk url book obk xqb nnue hxtb settings shard state";

/// Whether a file or a folder of this name is neither hidden nor plainly something else.
pub(crate) fn may_hold_games(name: &str) -> bool {
    let name = name.to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    !name.starts_with('.')
        && !["__macosx", "readme", "license", "licence", "说明", "說明"].contains(&stem)
        && !NO_GAMES.split_whitespace().any(|known| known == extension)
}
