//! Which nets a matchup used, and where its folder keeps them.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::agent::learned::Learned;
use crate::agent::spec::AgentSpec;
use crate::error::{Error, Result};
use crate::game::Seat;
use crate::host::Host;
use crate::learn::{EXTENSION, TrainedNet};
use crate::options::Spec;

pub const NETS_FOLDER: &str = "nets";

/// The checksum of each net.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UsedNets {
    pub agent_a: Option<String>,
    pub agent_b: Option<String>,
    pub judge: Option<String>,
}

impl UsedNets {
    pub fn checksums(&self) -> impl Iterator<Item = &String> {
        [&self.agent_a, &self.agent_b, &self.judge].into_iter().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.checksums().next().is_none()
    }

    /// The path of a net within a result folder.
    pub fn file(checksum: &str) -> PathBuf {
        Path::new(NETS_FOLDER).join(format!("{checksum}.{EXTENSION}"))
    }

    /// Refuses a net that is missing or damaged, or has been replaced.
    pub fn read(folder: &Path, checksum: &str, host: &Host) -> Result<TrainedNet> {
        let path = folder.join(Self::file(checksum));
        let net = TrainedNet::read(&path, host).and_then(|net| match net.checksum() == checksum {
            true => Ok(net),
            false => Err(Error::input(format!("{} is not the net that was used", path.display()))),
        });
        net.map_err(|error| error.with_fix("copy the whole folder again, or run it again"))
    }

    /// The agent of a stored `spec`. If it used a net, it plays by the one that `folder` keeps.
    pub fn agent(&self, seat: Seat, spec: &str, folder: &Path, host: &Host) -> Result<AgentSpec> {
        let mut spec = Spec::parse(spec)?;
        if let Some(checksum) = [&self.agent_a, &self.agent_b][seat as usize] {
            Self::read(folder, checksum, host)?;
            Learned::use_file(&mut spec, &folder.join(Self::file(checksum)));
        }
        AgentSpec::from_spec(&spec)
    }
}
