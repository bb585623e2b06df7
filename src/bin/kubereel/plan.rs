//! `kubereel plan`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use kubereel::Language;
use kubereel::internals::plan::{self, Options, Rehearsal, Side};
use kubereel::internals::{
    Notice, Text, bundle, decode_text, protocol, read_cluster, write, write_world,
};

use crate::inputs::{self, described};
use crate::{Outcome, io, publish, side_by_side};

const TROUBLE: u8 = 1;

/// Rehearse an upgrade: say what each app would go through, and whether any would be down, refused or stuck.
#[derive(Args)]
#[command(
    after_help = "Exit status: 0 if the upgrade completes with no outage; 1 for an outage, a refusal or something \
                        stuck; 2 if an input cannot be used."
)]
pub struct Arguments {
    /// What runs now: a file or a folder of manifests, a snapshot or a scenario; - is standard input.
    before: PathBuf,
    /// What is applied: files and folders of manifests; - is standard input.
    #[arg(required = true)]
    after: Vec<PathBuf>,
    /// Also delete what BEFORE has and AFTER lacks, as Helm and Argo CD do.
    #[arg(long)]
    prune: bool,
    /// Apply both releases server-side. It is so anyway if an object of BEFORE is too large for the client side.
    #[arg(long)]
    server_side: bool,
    /// Take this to exist, though only AFTER names it: such as secret/mail, 'crd/*', node/LABEL, or all.
    #[arg(long, value_name = "TYPE/NAME", value_delimiter = ',')]
    assume: Vec<String>,
    /// The namespace of objects that name none. [default: default]
    #[arg(short, long)]
    namespace: Option<String>,
    /// A file with a scenario's keys for the cluster, such as nodes and images.
    #[arg(long, value_name = "FILE")]
    cluster: Option<PathBuf>,
    /// How many seeds to try.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u64).range(1..=100))]
    seeds: u64,
    #[command(flatten)]
    playing: io::Playing,
    #[arg(short, long, value_enum, default_value_t = Format::Text)]
    output: Format,
    /// Also write the rehearsal as a scenario, to watch in the page or to ask `kubereel why`.
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The language of explanations: en or zh-CN.
    #[arg(long, default_value = "en", value_parser = io::language)]
    lang: Language,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    /// For a pull request.
    Markdown,
}

/// As bytes, since a pipe can be read only once, and each seed's thread needs them.
struct Inputs {
    sides: Vec<u8>,
    cluster: Option<(String, Vec<u8>)>,
}

fn side(called: &str, paths: &[PathBuf], language: Language) -> Result<Side, String> {
    let (mut files, others) = inputs::files_at(paths, language)?;
    inputs::tell(others.as_slice(), language);
    if let [(name, text)] = &mut files[..] {
        let bytes =
            inputs::with_files_beside(Path::new(&**name), text.as_bytes().into(), language)?;
        *text = String::from_utf8_lossy(&bytes).into();
        // A pipe's name would mean nothing in the report's title.
        if !Path::new(&**name).is_file() {
            *name = format!("{called}.yaml").into();
        }
    }
    Ok(Side {
        name: paths[0].to_string_lossy().into(),
        files,
    })
}

impl Arguments {
    fn misfit(&self, before: &Side) -> Option<&'static str> {
        let inputs = [
            &self.after[..],
            std::slice::from_ref(&self.before),
            self.cluster.as_slice(),
        ]
        .concat();
        let describes_a_release = self.prune
            || !self.assume.is_empty()
            || self.namespace.is_some()
            || self.cluster.is_some();
        if self
            .save
            .as_ref()
            .is_some_and(|out| publish::would_overwrite(out, &inputs))
        {
            Some("--save names an input, which would be lost")
        } else if describes_a_release
            && matches!(bundle::scenario_among(&before.files), Ok(Some(_)))
        {
            Some(
                "--prune, --assume, --namespace and --cluster do not apply to a scenario, which describes its own cluster",
            )
        } else {
            None
        }
    }

    fn rehearse(&self, inputs: &Inputs) -> Result<Rehearsal, Vec<Notice>> {
        let (before, after) = protocol::decode(&inputs.sides).expect("this build wrote them");
        let world = inputs.cluster.as_ref().map(|(name, bytes)| {
            read_cluster(
                name,
                &decode_text(name, bytes).map_err(|fault| vec![fault])?,
            )
        });
        let options = Options {
            world: world.transpose()?,
            namespace: self.namespace.as_deref().map(Text::from),
            prunes: self.prune,
            is_server_side: self.server_side,
            waivers: self.assume.iter().map(|it| it.as_str().into()).collect(),
        };
        let mut rehearsal = plan::rehearse(&before, &after, &options)?;
        let world = &mut rehearsal.scenario.world;
        world.kubelet = self.playing.kubelet().unwrap_or(world.kubelet);
        Ok(rehearsal)
    }
}

pub fn main(arguments: Arguments) -> Outcome {
    let language = arguments.lang;
    let paths = arguments
        .after
        .iter()
        .chain([&arguments.before])
        .chain(&arguments.cluster);
    if paths.filter(|path| *path == Path::new("-")).count() > 1 {
        return Err(
            "error: standard input can be read only once; use a file, or <(COMMAND) in bash".into(),
        );
    }
    let before = side("before", std::slice::from_ref(&arguments.before), language)?;
    if let Some(misfit) = arguments.misfit(&before) {
        return Err(format!("error: {misfit}"));
    }
    let after = side("after", &arguments.after, language)?;
    let refuse = |faults: Vec<_>| described(&faults, language);
    let cluster = arguments
        .cluster
        .as_ref()
        .map(|path| io::read(path).map(|bytes| (path.to_string_lossy().into_owned(), bytes)));
    let inputs = Inputs {
        sides: protocol::encode(&(before, after)),
        cluster: cluster.transpose()?,
    };
    let rehearse = || arguments.rehearse(&inputs);
    let rehearsal = rehearse().map_err(refuse)?;
    inputs::tell(&rehearsal.notes, language);
    let first = rehearsal.scenario.world.seed;
    let seeds: Vec<u64> = (first..first + arguments.seeds).collect();
    let overviews = side_by_side::play(&seeds, |seed| plan::play(seed, &rehearse()?));
    let plan = plan::plan(&rehearsal, overviews.map_err(refuse)?);
    io::print(&match arguments.output {
        Format::Text => plan.text(language),
        Format::Json => plan.json(language),
        Format::Markdown => plan.markdown(language),
    })?;
    if let Some(out) = &arguments.save {
        let mut scenario = rehearsal.scenario;
        scenario.world.seed = plan.worst_seed;
        let text = publish::screened(
            &out.to_string_lossy(),
            &write(&scenario, &write_world(&scenario.world)),
            language,
        )?;
        fs::write(out, text).map_err(|error| format!("{}: {error}", out.display()))?;
    }
    Ok(if plan.overview.has_trouble() {
        TROUBLE.into()
    } else {
        ExitCode::SUCCESS
    })
}
