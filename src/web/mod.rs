//! The lab's front end: a worker's side of `web/src/engine/worker.ts`.
//!
//! The worker fills the inbox, and calls `add_file` or `ask`. All that comes back is a message of
//! JSON and some bytes. So few calls need no generator of bindings, and building needs only cargo.

mod desk;
mod page;
mod store;

use std::cell::RefCell;

use serde_json::json;

use self::desk::Desk;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static DESK: RefCell<Desk> = {
        std::panic::set_hook(Box::new(|panic| page::tell(&json!({ "panic": panic.to_string() }), &[])));
        RefCell::new(Desk::new())
    };
}

// SAFETY, of each `no_mangle`: nothing else in the module has these names.

/// Makes the inbox this long, and says where it is.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        *inbox = vec![0; length];
        inbox.as_mut_ptr()
    })
}

/// The inbox holds a name of this length, and then the file's content.
#[unsafe(no_mangle)]
extern "C" fn add_file(name_length: usize) {
    let mut name = INBOX.take();
    let content = name.split_off(name_length);
    DESK.with_borrow(|desk| desk.add_file(&String::from_utf8_lossy(&name), content));
}

/// The inbox holds a request. The last message is its `answer` or its `fault`.
#[unsafe(no_mangle)]
extern "C" fn ask() {
    DESK.with_borrow_mut(|desk| desk.ask(&INBOX.take()));
}
