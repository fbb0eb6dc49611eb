//! Rung 3: ZIM archives, read in place.
//!
//! [`zim`] reads the container and [`index`] the search index inside it; [`own_index`] holds what that leaves out;
//! [`search`] picks pages, and [`reader`] turns them into evidence. [`Library`] keeps track of the files.

mod about;
mod cache;
mod catalog;
mod check;
mod downloads;
mod fetch;
mod files;
mod index;
mod indexer;
mod inventory;
mod library;
mod own_index;
mod readable;
mod reader;
mod region;
mod search;
mod textbook;
mod xml;
mod zim;

pub use self::catalog::{Catalog, Offering, Set};
pub use self::downloads::{Downloading, Downloads};
pub use self::fetch::fetch;
pub use self::inventory::{Changes, Inventory, Listing};
pub use self::library::Library;
pub use self::readable::Readable;
pub use self::reader::Picture;
#[cfg(feature = "internals")]
pub use self::{
    index::{Index, Postings, Term, rarity},
    reader::{Archive, Caches},
    region::Region,
};
