use crate::{BLUNDER, Folder};

#[test]
fn the_extension_chooses_the_format_unless_it_is_named() {
    let folder = Folder::with(&[("a.pgn", BLUNDER)]);
    for (output, start) in [
        ("o.XQF", &b"XQ\n"[..]),
        ("o.ubb", b"[DhtmlXQ]"),
        ("o.svg", b"<svg"),
        ("o.txt", b"[Game"),
        ("p.xqf --to pgn", b"[Game"),
    ] {
        folder.ok(&format!("convert a.pgn -o {output}"));
        assert!(std::fs::read(folder.path(&output[..5])).unwrap().starts_with(start), "{output}");
    }
    folder.run("convert a.pgn -o o.cbr").says(2, "does not write .cbr");
    folder.run("convert a.pgn --to lines --notation san").says(2, "ranks");
}

#[test]
fn what_a_format_cannot_hold_is_said() {
    let folder =
        Folder::with(&[("a.pgn", "[Round \"3\"]\n1. h2e2! *\n\n1. c3c4 *\n"), ("b.pgn", "[Red \"Trần\"]\n1. h2e2 *")]);
    let run = folder.run("convert a.pgn -o a.xqf");
    assert!(run.err.contains("the tag Round") && run.err.contains("no marks"), "{run:?}");
    run.says(0, "holds one game");
    assert_eq!(folder.ok("convert a.xqf"), folder.ok("convert a.pgn"));
    folder.run("convert b.pgn -o b.xqf").says(1, "GBK has no 'ầ'");
    folder.ok("convert b.pgn -o c.xqf --encoding-out utf-8");
    assert_eq!(folder.ok("convert c.xqf"), folder.ok("convert b.pgn"));
}

#[test]
fn a_diagram_has_its_pieces_its_arrows_and_a_caption_that_stays_text() {
    let folder = Folder::with(&[("a.csv", "id,fen,moves,bm\n<b>&,4k4/1R7/9/9/9/9/9/9/R8/3K5 b,e9f9,a1a9\n")]);
    let svg = folder.ok("convert a.csv --to svg --arrow 车八平四");
    let counts = ["<circle", "class=\"arrow\"", "&lt;b&gt;&amp;"].map(|part| svg.matches(part).count());
    assert_eq!(counts, [4, 3, 1]);
    let mut reader = quick_xml::Reader::from_str(&svg);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    assert!(folder.ok("convert a.csv --to svg --at start").contains("<desc>4k4/"));
    assert_eq!(folder.ok("convert a.csv --to svg --at each").matches("<desc>").count(), 2);
}
