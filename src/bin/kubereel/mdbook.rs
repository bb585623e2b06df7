//! `kubereel mdbook`: a preprocessor, which speaks mdBook's JSON on standard input and output.

use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::Args;
use kubereel::Language;
use serde_json::Value;

use crate::Outcome;
use crate::fences::{self, Failure};

const USUAL_SITE: &str = "node_modules/kubereel/dist";
/// The folders of that site which no player fetches.
const NOT_SERVED: [&str; 2] = ["article", "integrations"];

/// Be mdBook's preprocessor: put `command = "kubereel mdbook"` under [preprocessor.kubereel] in book.toml.
#[derive(Args)]
pub struct Arguments {
    /// mdBook first asks `supports RENDERER`.
    #[arg(hide = true, num_args = 2)]
    question: Vec<String>,
}

struct Book {
    source: PathBuf,
    language: Language,
}

pub fn main(Arguments { question }: Arguments) -> Outcome {
    if let [_, renderer] = &question[..] {
        return Ok(u8::from(renderer != "html").into());
    }
    let (context, mut contents): (Value, Value) = serde_json::from_reader(io::stdin().lock())
        .map_err(|error| format!("this is not mdBook's input: {error}"))?;
    let (root, config) = (
        Path::new(context["root"].as_str().unwrap_or(".")),
        &context["config"],
    );
    let book = Book {
        source: root.join(config["book"]["src"].as_str().unwrap_or("src")),
        language: config["book"]["language"]
            .as_str()
            .and_then(Language::from_tag)
            .unwrap_or_default(),
    };
    let site = root.join(
        config["preprocessor"]["kubereel"]["site"]
            .as_str()
            .unwrap_or(USUAL_SITE),
    );
    if !site.join("kubereel.js").exists() {
        let site = site.display();
        return Err(format!(
            "{site} has no kubereel.js: set `site` under [preprocessor.kubereel] to kubereel's dist/"
        ));
    }
    let assets = book.source.join("kubereel");
    copy_changed(&site, &assets).map_err(|error| format!("{}: {error}", assets.display()))?;
    fences::conclude(
        book.rewrite(&mut contents["items"])
            .map(|()| contents.to_string()),
    )
}

impl Book {
    fn rewrite(&self, items: &mut Value) -> Result<(), Failure> {
        let chapters = items
            .as_array_mut()
            .into_iter()
            .flatten()
            .filter_map(|item| item.get_mut("Chapter"));
        for chapter in chapters {
            let (path, text) = (
                chapter["source_path"].as_str().unwrap_or_default(),
                chapter["content"].as_str().unwrap_or_default(),
            );
            let url =
                "../".repeat(Path::new(path).components().count().saturating_sub(1)) + "kubereel";
            let arguments = fences::Arguments {
                page: self.source.join(path),
                assets: self.source.join("kubereel"),
                url: url.clone(),
                lang: self.language,
            };
            let mut page = fences::with_players(text, &arguments)?;
            if page.contains("<kube-reel") {
                page += &format!(
                    "\n\n<link rel=\"stylesheet\" href=\"{url}/kubereel.css\">\n<script type=\"module\" src=\"{url}/kubereel.js\"></script>\n"
                );
            }
            chapter["content"] = page.into();
            self.rewrite(&mut chapter["sub_items"])?;
        }
        Ok(())
    }
}

/// `mdbook serve` builds again whenever a file of the book is written.
fn copy_changed(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (source, copy) = (entry.path(), to.join(entry.file_name()));
        if NOT_SERVED.iter().any(|name| entry.file_name() == *name) {
            continue;
        }
        if source.is_dir() {
            copy_changed(&source, &copy)?;
        } else if fs::read(&copy).ok() != Some(fs::read(&source)?) {
            fs::copy(source, copy)?;
        }
    }
    Ok(())
}
