//! `spellwright serve`.

use std::io::{self, IsTerminal};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use clap::Args;

use super::Answer;
use crate::arguments::LayerArgs;
use crate::console::{BOLD, Console, paint};
use crate::failure::Failure;
use crate::workbench::{self, Bench, FreeColBench, SpellBench};

/// Links to the page keep working from day to day only on a fixed port.
const USUAL_PORT: u16 = 4747;

#[derive(Args)]
pub struct Serve {
    /// The mod's folder, or a FreeCol rule set's [default: the demo]
    #[arg(value_name = "MOD")]
    folder: Option<PathBuf>,
    /// The scenario to show first: a file, or the name of one that the mod has
    scenario: Option<PathBuf>,
    #[command(flatten)]
    layers: LayerArgs,
    /// A FreeCol mod's folder (repeatable, in the order of loading)
    #[arg(long = "mod", value_name = "DIR", requires = "folder")]
    mods: Vec<PathBuf>,
    /// The port on this computer; 0 takes any [default: 4747, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the page's address
    #[arg(long)]
    no_open: bool,
}

impl Serve {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let bench = self.bench(console)?;
        let (listener, port) = self.listen()?;
        let address = format!("http://127.0.0.1:{port}/");
        workbench::serve(bench, listener, port, console, |console| {
            let greeting = format!("The workbench is at {}", paint(BOLD, &address));
            console.print(&[greeting, "Ctrl+C ends it.".to_owned()])?;
            if !self.no_open && io::stdout().is_terminal() {
                // Without a browser, the address above is all that there is to say.
                let _ = open::that_detached(&address);
            }
            console.flush()
        })?;
        Ok(Answer::Yes)
    }

    fn bench(&self, console: &mut Console) -> Result<Box<dyn Bench>, Failure> {
        let misplaced = |what: &str, kind: &str| {
            Failure::request(
                format!("{what} only for {kind}"),
                "`spellwright serve --help` lists the arguments",
            )
        };
        match &self.folder {
            Some(folder) if is_freecol(folder) => {
                match self.scenario.is_none() && self.layers.is_empty() {
                    true => Ok(Box::new(FreeColBench::open(folder, &self.mods)?)),
                    false => Err(misplaced(
                        "a scenario, --base and --with are",
                        "a Civilization IV mod",
                    )),
                }
            }
            _ if !self.mods.is_empty() => Err(misplaced("--mod is", "a FreeCol rule set")),
            None if !self.layers.is_empty() => {
                Err(misplaced("--base and --with are", "a mod in a folder"))
            }
            folder => {
                let source = folder.clone().map(|it| (it, self.layers.layers()));
                Ok(Box::new(SpellBench::open(
                    source,
                    self.scenario.as_deref(),
                    console,
                )?))
            }
        }
    }

    fn listen(&self) -> Result<(TcpListener, u16), Failure> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match self.port {
            Some(port) => bind(port),
            None => bind(USUAL_PORT).or_else(|_| bind(0)),
        };
        let with_port = listener.and_then(|it| it.local_addr().map(|address| (it, address.port())));
        with_port.map_err(|error| {
            Failure::request(
                format!("the port cannot be used: {error}"),
                "choose another with --port, or leave that out",
            )
        })
    }
}

fn is_freecol(path: &Path) -> bool {
    const FILE: &str = "specification.xml";
    path.join(FILE).is_file()
        || path
            .file_name()
            .is_some_and(|it| it.eq_ignore_ascii_case(FILE))
}
