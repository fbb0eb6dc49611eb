//! Tells the person when archives are lost. A loss must last for two looks, so that swapping a file pages nobody.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::gateway::Gateway;
use crate::gateway::library::Inventory;

const CURE: &str = "Check that their disk is still mounted.";

pub struct LibraryWatch {
    /// Each archive's title by its name in the catalog, which a newer edition shares.
    titles: BTreeMap<String, String>,
    /// The same from one look earlier. Those that two looks have since missed are lost.
    earlier: BTreeMap<String, String>,
    /// What could not be read at the start, such as a disk that did not come back after a power cut. A file that turns
    /// up unreadable later is mostly one that is still being copied.
    unreadable: Vec<String>,
    was_empty: bool,
}

impl LibraryWatch {
    pub fn new(gateway: &Gateway) -> Self {
        let library = gateway.library();
        let unreadable = library.faults.iter().map(|fault| fault.file.clone()).collect();
        Self { titles: titles(&library), earlier: BTreeMap::new(), unreadable, was_empty: false }
    }

    /// Reads the library again. A report that cannot be written is tried again by the next look.
    pub fn look(&mut self, gateway: &Gateway) -> Result<()> {
        let changes = gateway.refresh_library();
        for title in &changes.added {
            tracing::info!("opened the archive {title}");
        }
        // An archive that was replaced is both removed and added, and is no loss.
        for title in changes.removed.iter().filter(|title| !changes.added.contains(title)) {
            tracing::warn!("the archive {title} is no longer in the library");
        }
        let library = gateway.library();
        let (present, is_empty) = (titles(&library), library.archives.is_empty());
        self.earlier.retain(|name, _| !self.titles.contains_key(name) && !present.contains_key(name));
        self.earlier.retain(|name, _| !gateway.archive_was_removed(name));
        self.unreadable.retain(|file| library.faults.iter().any(|fault| fault.file == *file));
        let lost: Vec<&str> = self.earlier.values().chain(&self.unreadable).map(String::as_str).collect();
        if is_empty && self.was_empty {
            gateway.report_to_person(&format!("Rungs cannot read any of its archives. {CURE}"))?;
        } else if !is_empty && !lost.is_empty() {
            gateway
                .report_to_person(&format!("Rungs cannot read some of its archives. {CURE}\n{}", lost.join(", ")))?;
        }
        self.earlier = std::mem::replace(&mut self.titles, present);
        (self.unreadable, self.was_empty) = (Vec::new(), is_empty);
        Ok(())
    }
}

fn titles(library: &Inventory) -> BTreeMap<String, String> {
    let own = library.archives.iter().filter(|archive| !archive.sample);
    own.map(|archive| (archive.about.name.clone(), archive.about.title.clone())).collect()
}
