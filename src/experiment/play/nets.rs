//! The nets of a run. Its folder keeps them, so that its games replay whatever is trained later.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use crate::error::Result;
use crate::experiment::plan::Plan;
use crate::host::Host;
use crate::learn::TrainedNet;
use crate::results::{File, Manifest, UsedNets};
use crate::rules::with_game;
use crate::sim::vetting::Vetted;

#[derive(Default)]
pub struct Nets {
    /// For each matchup.
    used: Vec<UsedNets>,
    by_checksum: BTreeMap<String, Arc<TrainedNet>>,
}

impl Nets {
    /// The nets that `plan` needs, trained now if need be. Refuses one that is too weak for its role.
    pub fn prepare(plan: &Plan, host: &Host) -> Result<Self> {
        let mut nets = Self::default();
        let player = plan.outline.manifest.scorecard.then_some("play a scorecard");
        let roles = [player, None, Some("judge positions")];
        let (mut checked, mut weak) = (HashMap::new(), Vec::new());
        for matchup in &plan.matchups {
            let mut checksums = [None, None, None];
            let sources = matchup.net_sources().into_iter().zip(roles);
            for (checksum, (source, role)) in checksums.iter_mut().zip(sources) {
                let Some(source) = source else { continue };
                let net = with_game!(&matchup.rules, game => source.net(game, host))?;
                if !nets.by_checksum.contains_key(&net.checksum()) {
                    let vetted = Vetted::new(&matchup.rules, &source, host)?;
                    weak.extend(vetted.fault());
                    checked.insert(net.checksum(), vetted);
                }
                // Whoever sets a net's options may mean to study a weak one.
                let is_usual = net.origin.recipe.is_usual();
                if let Some(role) = role.or(is_usual.then_some("stand for good play")) {
                    checked[&net.checksum()].require(role)?;
                }
                *checksum = Some(net.checksum());
                nets.by_checksum.insert(net.checksum(), net);
            }
            let [agent_a, agent_b, judge] = checksums;
            nets.used.push(UsedNets { agent_a, agent_b, judge });
        }
        weak.iter().for_each(|fault| host.monitor.warn(fault));
        Ok(nets)
    }

    /// The nets that `folder` keeps for `manifest`.
    pub fn read(folder: &Path, manifest: &Manifest, host: &Host) -> Result<Self> {
        let used: Vec<_> = manifest.matchups.iter().map(|entry| entry.nets.clone()).collect();
        let mut by_checksum = BTreeMap::new();
        for checksum in used.iter().flat_map(UsedNets::checksums) {
            if !by_checksum.contains_key(checksum) {
                by_checksum
                    .insert(checksum.clone(), UsedNets::read(folder, checksum, host)?.into());
            }
        }
        Ok(Self { used, by_checksum })
    }

    /// Changes with any net of the matchup with this index.
    pub fn stamp(&self, matchup: usize) -> String {
        self.used[matchup].checksums().map(String::as_str).collect()
    }

    /// Says in `manifest` which nets each matchup used.
    pub fn name_in(&self, manifest: &mut Manifest) {
        manifest
            .matchups
            .iter_mut()
            .zip(&self.used)
            .for_each(|(entry, used)| entry.nets = used.clone());
    }

    pub fn files(&self) -> Vec<File> {
        let file = |(checksum, net): (&String, &Arc<TrainedNet>)| {
            File::new(UsedNets::file(checksum), net.bytes())
        };
        self.by_checksum.iter().map(file).collect()
    }
}
