//! `roundel rules`, and the rules that `--rules` names.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use roundel_game::Rules;

use crate::args::RulesArgs;
use crate::failure::Failure;
use crate::output::Output;

pub(crate) fn run(args: &RulesArgs) -> Result<(), Failure> {
    let text = match &args.rules {
        Some(source) => load(source)?.to_toml(),
        None => Rules::NAMES.join("\n"),
    };
    Output::new(false).text(text.trim_end())
}

/// The built-in set with this name, or else the rules in this file.
pub(crate) fn load(source: &Path) -> Result<Rules, Failure> {
    if let Some(rules) = source.to_str().and_then(Rules::named) {
        return Ok(rules);
    }
    // One byte past the limit is enough for the refusal.
    let (mut bytes, most) = (Vec::new(), Rules::MAX_TOML_BYTES as u64 + 1);
    let cause = match File::open(source).and_then(|file| file.take(most).read_to_end(&mut bytes)) {
        Ok(_) => return Rules::from_toml(&bytes).map_err(|error| Failure::in_file(source, error)),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            format!("there is no such file, and the built-in rules are {}", Rules::NAMES.join(", "))
        }
        Err(error) => format!("cannot read the rules: {error}"),
    };
    Err(Failure::in_file(source, cause))
}
