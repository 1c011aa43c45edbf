use std::fs;
use std::path::Path;

use hanxin::{Tablebase, TablebaseError};
use tempfile::TempDir;

use crate::{FOLDER, HORSE_AGAINST_ADVISOR, TABLES, hanxin, positions};

fn copy() -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in ["KNvK.hxtb", "KNvKA.hxtb"] {
        fs::copy(FOLDER.join(name), folder.path().join(name)).unwrap();
    }
    folder
}

#[test]
fn a_table_of_version_1_opens_whole() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/tablebase");
    assert_eq!(hanxin(&folder, "tablebase verify", "").ok(), "KPvK is sound\nKPvKA is sound\n");
    let old = Tablebase::open(folder).unwrap();
    assert!(positions("KPvKA").take(200).all(|it| old.probe(&it).unwrap() == TABLES.probe(&it).unwrap()));
}

#[test]
fn no_changed_byte_or_cut_gives_a_wrong_answer() {
    let (folder, positions) = (copy(), Vec::from_iter(positions("KNvKA").take(20)));
    let path = folder.path().join("KNvKA.hxtb");
    let sound = fs::read(&path).unwrap();
    for place in (0..100).chain((100..sound.len()).step_by(97)) {
        let mut changed = sound.clone();
        changed[place] ^= 0x10;
        for bytes in [&changed, &sound[..place]] {
            fs::write(&path, bytes).unwrap();
            let error: Result<(), TablebaseError> = Tablebase::open(folder.path()).and_then(|tables| {
                positions
                    .iter()
                    .try_for_each(|it| tables.probe(it).map(|found| assert_eq!(found, TABLES.probe(it).unwrap())))
            });
            assert!(error.unwrap_err().to_string().contains("KNvKA.hxtb"));
        }
    }
}

#[test]
fn a_damaged_table_is_named_by_every_user_and_is_built_again() {
    let folder = copy();
    let (path, run) = (folder.path().join("KNvKA.hxtb"), |arguments, input| hanxin(folder.path(), arguments, input));
    let sound = fs::read(&path).unwrap();
    let script = format!("uci\nposition fen {HORSE_AGAINST_ADVISOR}\ngo depth 3\n");
    for bytes in [&sound[..sound.len() - 1], &[&sound[..sound.len() - 9], &[0; 9]].concat()] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(run("tablebase probe -", HORSE_AGAINST_ADVISOR).refused(1, "KNvKA.hxtb is damaged"), "unknown\t\n");
        run("tablebase verify", "").refused(1, "KNvKA.hxtb is damaged");
        run("analyze - --depth 3", HORSE_AGAINST_ADVISOR).refused(1, "KNvKA.hxtb is damaged");
        let said = run("", &script).ok();
        assert!(said.matches("KNvKA.hxtb is damaged").count() == 1 && said.contains("bestmove"), "{said}");
        assert!(run("tablebase build KNvKA", "").ok().contains("tables to build: 1; already there: 1"));
        assert_eq!(fs::read(&path).unwrap(), sound);
    }
}

#[test]
fn verify_finds_an_entry_that_is_wrong_under_a_right_checksum() {
    let folder = copy();
    let path = folder.path().join("KNvKA.hxtb");
    let mut bytes = fs::read(&path).unwrap();
    // The second value of the first palette follows the preamble, the name, a count and the first.
    bytes[24 + 9 + 8] += 2;
    let end = 24 + u32::from_le_bytes(bytes[16..20].try_into().unwrap()) as usize;
    let checksum = crc32fast::hash(&bytes[24..end]);
    bytes[20..24].copy_from_slice(&checksum.to_le_bytes());
    fs::write(&path, bytes).unwrap();
    assert_eq!(
        hanxin(folder.path(), "tablebase verify", "").refused(1, "does not follow from its moves"),
        "KNvK is sound\n"
    );
}

#[test]
fn a_table_is_the_same_on_any_number_of_cores() {
    let folder = TempDir::new().unwrap();
    hanxin(folder.path(), "tablebase build knvkr --jobs 5", "").ok();
    assert_eq!(fs::read(folder.path().join("KRvKN.hxtb")).unwrap(), fs::read(FOLDER.join("KRvKN.hxtb")).unwrap());
}
