//! Large things in IndexedDB: one store of byte arrays, by key. Requests are made in the order asked.

use hotarubi_shell::{Pending, StorageError};
use js_sys::{Array, Function, Promise, Uint8Array};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

const NAME: &str = "hotarubi";
const VERSION: u32 = 1;
const STORE: &str = "saves";

// web-sys has these behind features, and turning those on would build wgpu again for every game.
#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type IdbRequest;
    #[wasm_bindgen(js_namespace = indexedDB, js_name = open, catch)]
    fn open_database(name: &str, version: u32) -> Result<IdbRequest, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn result(this: &IdbRequest) -> JsValue;
    #[wasm_bindgen(method, js_name = addEventListener)]
    fn on(this: &IdbRequest, event: &str, listener: &Function);

    type IdbDatabase;
    #[wasm_bindgen(method, js_name = createObjectStore)]
    fn create_store(this: &IdbDatabase, name: &str);
    #[wasm_bindgen(method, catch)]
    fn transaction(this: &IdbDatabase, store: &str, mode: &str) -> Result<IdbTransaction, JsValue>;

    #[wasm_bindgen(extends = IdbRequest)]
    type IdbTransaction;
    #[wasm_bindgen(method, js_name = objectStore)]
    fn store(this: &IdbTransaction, name: &str) -> IdbStore;
    #[wasm_bindgen(method)]
    fn commit(this: &IdbTransaction);

    type IdbStore;
    #[wasm_bindgen(method, catch)]
    fn put(this: &IdbStore, value: &Uint8Array, key: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    fn delete(this: &IdbStore, key: &str);
    #[wasm_bindgen(method, js_name = getAll)]
    fn values(this: &IdbStore, range: &JsValue) -> IdbRequest;
    #[wasm_bindgen(method, js_name = getAllKeys)]
    fn keys(this: &IdbStore, range: &JsValue) -> IdbRequest;
    #[wasm_bindgen(js_namespace = IDBKeyRange)]
    fn bound(first: &str, last: &str) -> JsValue;
}

pub enum Job {
    /// All whose keys start with the key.
    Fetch,
    Put(Uint8Array),
    Delete,
}

/// It is opened by the first job, so a visit that needs none never asks. A failure closes it, and the next job tries
/// again: a phone may drop the connection of a page in the background.
#[derive(Clone, Default)]
pub struct Database(Rc<RefCell<Option<(IdbRequest, Promise)>>>);

/// Settles on either of two events.
fn outcome(source: &IdbRequest, success: &str, failure: &str) -> Promise {
    Promise::new(&mut |resolve, reject| {
        source.on(success, &resolve);
        source.on(failure, &reject);
    })
}

impl Database {
    pub fn start(&self, key: &str, job: Job) -> Pending {
        let (database, key, pending) = (self.clone(), key.to_owned(), Pending::default());
        let answered = pending.clone();
        spawn_local(async move {
            let answer = database.run(&key, job).await;
            if answer.is_err() {
                database.0.take();
            }
            answered.answer(answer.map_err(|_| StorageError));
        });
        pending
    }

    fn open(&self) -> Result<(IdbRequest, Promise), JsValue> {
        if let Some(opening) = &*self.0.borrow() {
            return Ok(opening.clone());
        }
        let request = open_database(NAME, VERSION)?;
        let upgraded = request.clone();
        let upgrade = Closure::<dyn FnMut()>::new(move || {
            upgraded.result().unchecked_ref::<IdbDatabase>().create_store(STORE)
        });
        request.on("upgradeneeded", upgrade.into_js_value().unchecked_ref());
        let opened = outcome(&request, "success", "error");
        Ok(self.0.borrow_mut().insert((request, opened)).clone())
    }

    async fn run(&self, key: &str, job: Job) -> Result<Vec<(String, Vec<u8>)>, JsValue> {
        let (request, opened) = self.open()?;
        JsFuture::from(opened).await?;
        let mode = if matches!(job, Job::Fetch) { "readonly" } else { "readwrite" };
        let transaction = request.result().unchecked_ref::<IdbDatabase>().transaction(STORE, mode)?;
        let (store, mut lists, mut found) = (transaction.store(STORE), None, Vec::new());
        match job {
            Job::Fetch => {
                let range = bound(key, &format!("{key}\u{ffff}"));
                lists = Some([store.keys(&range), store.values(&range)]);
            }
            Job::Put(bytes) => store.put(&bytes, key)?,
            Job::Delete => store.delete(key),
        }
        // Otherwise it commits only on a later turn, which a closing page never has.
        transaction.commit();
        JsFuture::from(outcome(&transaction, "complete", "abort")).await?;
        if let Some([keys, values]) =
            lists.map(|lists| lists.map(|list| list.result().unchecked_into::<Array>()))
        {
            for place in 0..keys.length() {
                // What is no array of bytes reads as empty, which is reported as damage and left alone.
                let bytes = values.get(place).dyn_ref().map(Uint8Array::to_vec).unwrap_or_default();
                found.push((keys.get(place).as_string().unwrap_or_default(), bytes));
            }
        }
        Ok(found)
    }
}
