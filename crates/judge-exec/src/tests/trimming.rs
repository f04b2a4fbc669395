use std::fs;

use bytesize::ByteSize;

use crate::{Blob, Digest, Store};

const LIMIT: ByteSize = ByteSize::kib(512);

fn bytes(number: u32) -> Vec<u8> {
    number.to_le_bytes().repeat(3000)
}

/// Writes several times the limit, and holds on to none of it.
fn flood(store: &Store) {
    for number in 1000..1150 {
        store.put(&bytes(number)).unwrap();
        store.remember(Digest::of(&bytes(number)), &number).unwrap();
        assert!(store.size() <= LIMIT, "{} after {number}", store.size());
    }
}

/// The same value with no pin, as a record or a message gives it.
fn unpinned(blob: &Blob) -> Blob {
    postcard::from_bytes(&postcard::to_stdvec(blob).unwrap()).unwrap()
}

#[test]
fn the_cache_stays_within_its_limit_while_it_is_open() {
    let store = Store::temporary_with_limit(LIMIT).unwrap();
    let oldest = unpinned(&store.put(&bytes(0)).unwrap());
    flood(&store);
    assert!(!store.holds(&oldest));
    assert_eq!(store.recall(Digest::of(&bytes(1149))), Some(1149_u32));
}

#[test]
fn a_blob_in_use_is_trimmed_by_nobody_until_its_last_clone_goes() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, theirs] = [(); 2].map(|()| Store::open(folder.path(), LIMIT).unwrap());
    let written = ours.put(&bytes(0)).unwrap().clone();
    let found = unpinned(&theirs.put(&bytes(1)).unwrap());
    assert!(ours.holds(&found));
    let received = unpinned(&Store::temporary().unwrap().put(&bytes(2)).unwrap());
    let mut incoming = ours.receive(&received);
    incoming.add(&bytes(2)).unwrap();
    assert!(incoming.finish().unwrap());

    for store in [&theirs, &ours] {
        flood(store);
        store.close();
    }
    let blobs = [written, found, received];
    assert!(blobs.iter().zip(0..).all(|(blob, number)| ours.read(blob).unwrap() == bytes(number)));
    let blobs = blobs.map(|blob| unpinned(&blob));
    flood(&theirs);
    assert!(!blobs.iter().any(|blob| ours.holds(blob)));
}

#[test]
fn pins_work_again_after_the_cache_was_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let ours = Store::open(folder.path(), LIMIT).unwrap();
    let _before = ours.put(&bytes(0)).unwrap();
    fs::remove_dir_all(ours.folder()).unwrap();
    let after = ours.put(&bytes(0)).unwrap();
    flood(&Store::open(folder.path(), LIMIT).unwrap());
    assert_eq!(ours.read(&after).unwrap(), bytes(0));
}

#[test]
fn a_damaged_ledger_or_a_lower_limit_leads_to_a_trim() {
    for ledger in [None, Some("nonsense")] {
        let folder = tempfile::tempdir().unwrap();
        let roomy = Store::open(folder.path(), ByteSize::gib(1)).unwrap();
        (0..100).for_each(|number| drop(roomy.put(&bytes(number)).unwrap()));
        roomy.close();
        assert!(roomy.size() > LIMIT);
        if let Some(text) = ledger {
            fs::write(roomy.folder().join("ledger"), text).unwrap();
        }
        Store::open(folder.path(), LIMIT).unwrap().put(&bytes(100)).unwrap();
        assert!(roomy.size() <= LIMIT);
    }
}
