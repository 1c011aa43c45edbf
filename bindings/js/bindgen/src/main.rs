//! Runs wasm-bindgen, which must be of the module's own version. Being in the workspace, this always is.

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [module, folder, name] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        bail!("usage: hanxin-bindgen MODULE FOLDER NAME");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)
}
