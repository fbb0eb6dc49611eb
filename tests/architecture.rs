//! Dependencies point only the way that `docs/architecture.md` says, and never in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

/// Each file under `src/` by its module's path, such as `gate/fact`, without its comments.
static FILES: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let mut files = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut files);
    files.retain(|module, _| !matches!(module.as_str(), "lib" | "main"));
    files
});

fn read_modules(folder: &Path, parent: &str, files: &mut BTreeMap<String, String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let module = if name == "mod" { parent.to_owned() } else { child(parent, name) };
        if path.is_dir() {
            read_modules(&path, &module, files);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(path).unwrap();
            let code: Vec<&str> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            files.insert(module, code.join("\n"));
        }
    }
}

fn child(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}/{name}") }
}

fn parent(module: &str) -> &str {
    module.rsplit_once('/').map_or("", |(parent, _)| parent)
}

fn is_within(module: &str, outer: &str) -> bool {
    module == outer || module.starts_with(&format!("{outer}/"))
}

/// A module's code without its unit tests.
fn product_code(module: &str) -> &'static str {
    let is_tests = module.split('/').any(|name| name == "tests");
    if is_tests { "" } else { FILES[module].split("#[cfg(test)]\nmod tests {").next().unwrap() }
}

/// Every path that the code names, with `a::{b, c}` written out as `a::b` and `a::c`.
fn paths_in(code: &str) -> Vec<String> {
    static GROUP: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"((?:\w+::)+)\{([^{}]*)\}").unwrap());
    static PATH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+(?:::\w+)+").unwrap());
    let mut code = code.to_owned();
    while GROUP.is_match(&code) {
        let written_out = GROUP.replace_all(&code, |group: &regex::Captures| {
            group[2].split(',').map(|item| format!("{}{}", &group[1], item.trim())).collect::<Vec<_>>().join(",")
        });
        code = written_out.into_owned();
    }
    PATH.find_iter(&code).map(|path| path.as_str().to_owned()).collect()
}

/// The module that a path leads to from another, and the item that it names there.
fn resolve<'a>(from: &str, path: &'a str) -> (String, Option<&'a str>) {
    let mut module = from.to_owned();
    for segment in path.split("::") {
        module = match segment {
            "crate" => String::new(),
            "super" => parent(&module).to_owned(),
            "self" => module,
            name if FILES.contains_key(&child(&module, name)) => child(&module, name),
            item => return (module, Some(item)),
        };
    }
    (module, None)
}

/// The module that defines what a path names, however often it is exported again.
fn origin(from: &str, path: &str, paths: &BTreeMap<&str, Vec<String>>) -> String {
    let (module, item) = resolve(from, path);
    let passed_on = item.zip(paths.get(module.as_str())).and_then(|(item, named)| {
        named.iter().find(|path| {
            let (further, name) = resolve(&module, path);
            further != module && further != from && name == Some(item) && is_imported(&module, item)
        })
    });
    passed_on.filter(|_| module != from).map_or_else(|| module.clone(), |path| origin(&module, path, paths))
}

fn is_imported(module: &str, item: &str) -> bool {
    let statements = product_code(module).split(';').filter_map(|statement| statement.split_once("use "));
    statements.flat_map(|(_, tree)| tree.split(|c: char| !c.is_alphanumeric() && c != '_')).any(|name| name == item)
}

/// Each module's row in the page's table, counted from the top.
fn rows() -> BTreeMap<String, usize> {
    let page = include_str!("../docs/architecture.md");
    let table = page.split("## Modules").nth(1).unwrap().split("\n## ").next().unwrap();
    let cells = table.lines().filter(|line| line.starts_with("| `")).map(|line| line.split('|').nth(1).unwrap());
    let names = |(row, cell): (usize, &str)| {
        cell.split(',').map(|name| (name.trim().trim_matches('`').to_owned(), row)).collect::<Vec<_>>()
    };
    cells.enumerate().flat_map(names).collect()
}

#[test]
fn each_module_uses_only_those_below_it() {
    let rows = rows();
    let listed = |module: &str| {
        let innermost = rows.iter().rfind(|(name, _)| is_within(module, name));
        innermost.unwrap_or_else(|| panic!("the page does not list {module}"))
    };
    let mut upward = BTreeSet::new();
    for module in FILES.keys() {
        let (name, row) = listed(module);
        let from_tests = paths_in(&FILES[module]).into_iter().filter(|path| path.starts_with("crate::"));
        for path in paths_in(product_code(module)).into_iter().chain(from_tests) {
            let (other, other_row) = listed(&resolve(module, &path).0);
            if other != name && other_row <= row {
                upward.insert(format!("{module} uses {path}"));
            }
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
}

/// A file may use what the modules around it define, as when it adds methods to their type.
#[test]
fn no_files_use_each_other_in_a_circle() {
    let paths: BTreeMap<&str, _> = FILES.keys().map(|module| (&**module, paths_in(product_code(module)))).collect();
    let used_by = |(&module, named): (&&'static str, &Vec<String>)| {
        let origins = named.iter().map(|path| origin(module, path, &paths));
        (module.to_owned(), origins.filter(|other| !is_within(module, other)).collect())
    };
    let uses: BTreeMap<String, BTreeSet<String>> = paths.iter().map(used_by).collect();
    let leads_back = |start: &String, next: &String| {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![next]);
        while let Some(module) = waiting.pop() {
            waiting.extend(uses[module].iter().filter(|other| seen.insert(*other)));
        }
        seen.contains(start)
    };
    let steps = uses.iter().flat_map(|(module, used)| used.iter().map(move |other| (module, other)));
    let circling: Vec<String> = steps
        .filter(|(module, other)| leads_back(module, other))
        .map(|(module, other)| format!("{module} uses {other}"))
        .collect();
    assert!(circling.is_empty(), "{circling:#?}");
}

#[test]
fn only_the_command_line_makes_a_person() {
    let makers = FILES.iter().filter(|(module, code)| *module != "role" && code.contains("at_the_command_line"));
    assert_eq!(makers.map(|(module, _)| module).collect::<Vec<_>>(), ["cli"]);
}
