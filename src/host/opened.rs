//! What has been opened, so that the matchups of a run check and map a table once.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::error::Result;

/// Of each type, the least recently used are let go beyond this many.
const KEPT: usize = 8;

type Item = (String, Arc<dyn Any + Send + Sync>);

/// Values of any type, by name.
#[derive(Default)]
pub struct Opened(Mutex<Vec<Item>>);

impl Opened {
    pub fn get<T: Any + Send + Sync>(
        &self,
        name: String,
        open: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let value = self.find(&name).map_or_else(|| open().map(Arc::new), Ok)?;
        self.keep(name, Arc::clone(&value));
        let mut alike = 0;
        self.items().retain(|item| {
            alike += usize::from(item.1.is::<T>());
            alike <= KEPT || !item.1.is::<T>()
        });
        Ok(value)
    }

    pub fn find<T: Any + Send + Sync>(&self, name: &str) -> Option<Arc<T>> {
        let items = self.items();
        let mut named = items.iter().filter(|item| item.0 == name);
        named.find_map(|item| Arc::clone(&item.1).downcast().ok())
    }

    /// Keeps `value`, however many others there are.
    pub fn keep<T: Any + Send + Sync>(&self, name: String, value: Arc<T>) {
        let mut items = self.items();
        items.retain(|item| item.0 != name || !item.1.is::<T>());
        items.insert(0, (name, value));
    }

    pub fn clear(&self) {
        self.items().clear();
    }

    fn items(&self) -> MutexGuard<'_, Vec<Item>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
