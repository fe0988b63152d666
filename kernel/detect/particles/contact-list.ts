// The particles' contacts, sorted, so that their order depends on nothing but who they are between.

import { clearRecord, copyRecord, List, Pool, strideOf } from '../../core/collections';
import { create, release } from '../../core/heap';
import { tooManyContacts } from '../../core/host';
import { sort } from '../../core/sort';
import { MOST_CONTACTS } from '../../core/tolerances';
import { Body, nobody } from '../../state/body';
import { Collider } from '../../state/collider';
import { combine, combineAt } from '../../state/contact-rules';
import { progress } from '../../state/island';
import { Particle } from '../../state/particle';
import { ParticleContact } from '../../state/particle-contact';
import { system } from '../../state/particle-system';
import { set } from '../../state/solver-set';
import { world } from '../../state/world';
import { wake } from '../wake';

/** What the broad phase has just found. */
export const candidates = scratch<Pool<ParticleContact>>();
const merged = scratch<List<ParticleContact>>();

export function addCandidate(a: Particle, b: Particle, other: Collider, rank: i32, piece: i32): ParticleContact {
  if (candidates.count === MOST_CONTACTS) tooManyContacts(MOST_CONTACTS);
  const contact = clearRecord(candidates.add());
  const material = rank === 0 ? combine(a, other) : combineAt(a, changetype<Body>(other), piece);
  contact.a = a;
  contact.b = b;
  contact.rank = rank;
  contact.piece = piece;
  contact.key = ((<u64>a.serial) << 32) | other.serial;
  contact.friction = material.friction;
  contact.restitution = material.restitution;
  contact.reported = world.stepCount - 2;
  return contact;
}

function isCandidate(contact: ParticleContact): bool {
  return changetype<usize>(contact) - candidates.data < <usize>candidates.count * strideOf<ParticleContact>();
}

/** Sorts the candidates, and does all the allocating that a merge needs, so that it cannot fail half way. */
function sortCandidates(contacts: List<ParticleContact>): List<ParticleContact> {
  const sorted = scratch<List<ParticleContact>>();
  sorted.count = merged.count = 0;
  merged.reserve(contacts.count + candidates.count);
  contacts.reserve(contacts.count + candidates.count);
  for (let i = 0; i < candidates.count; i++) {
    const contact = candidates[i];
    sorted.push(contact);
    if (contact.rank !== 1) continue;
    // A contact meets a body that can move at an anchor of its own.
    contact.b = create<Particle>();
    contact.b.carrier = contact.body;
  }
  return sort(sorted);
}

/** Fills `merged`. A contact that is found again keeps its impulses; one of a particle with the stamp goes if it is not. */
function merge(contacts: List<ParticleContact>, found: List<ParticleContact>, stamp: u32): void {
  for (let i = 0, j = 0; i < contacts.count || j < found.count; ) {
    const isOld = i < contacts.count && (j === found.count || !found[j].precedes(contacts[i]));
    const contact = isOld ? contacts[i++] : found[j++];
    let stands = !isOld || !(contact.a.pairedIn === stamp || contact.b.pairedIn === stamp);
    for (; j < found.count && !contact.precedes(found[j]); j++) {
      stands = true;
      contact.friction = found[j].friction;
      contact.restitution = found[j].restitution;
      // A particle that has been put somewhere else may rightly be on the other side.
      if (contact.gap >= 0) contact.side = 0;
      releaseAnchor(found[j]);
    }
    if (stands) merged.push(contact);
    else releaseAnchor(contact);
  }
}

/** New contacts go to the end of the store. Once that is full, all are laid out anew in their order, which passes then read in sequence. */
export function mergeIntoWorld(stamp: u32): void {
  const contacts = system.contacts;
  const found = sortCandidates(contacts);
  const compacts = system.store.count + found.count > system.store.capacity;
  if (compacts) system.spareStore.reserve(contacts.count + found.count + (contacts.count >> 3));
  merge(contacts, found, stamp);
  if (compacts) {
    const former = system.store;
    system.store = system.spareStore;
    system.spareStore = former;
    system.store.count = 0;
  }
  contacts.count = merged.count;
  for (let i = 0; i < merged.count; i++) {
    const contact = merged[i];
    contacts[i] = compacts || isCandidate(contact) ? system.store.add() : contact;
    if (contacts[i] !== contact) copyRecord(contacts[i], contact);
  }
}

/** The solver set's new contacts are its own, and last until `dropExtraContacts`. */
export function mergeIntoSet(): void {
  merge(set.contacts, sortCandidates(set.contacts), ++world.stamp);
  set.contacts.count = 0;
  for (let i = 0; i < merged.count; i++) {
    let contact = merged[i];
    if (isCandidate(contact)) {
      contact = create<ParticleContact>();
      copyRecord(contact, merged[i]);
      set.extraContacts.push(contact);
    }
    set.addContact(contact);
  }
}

export function dropExtraContacts(): void {
  for (let i = 0; i < set.extraContacts.count; i++) {
    releaseAnchor(set.extraContacts[i]);
    release(set.extraContacts[i]);
  }
  set.extraContacts.count = 0;
}

function releaseAnchor(contact: ParticleContact): void {
  if (contact.rank === 1) release(contact.b);
}

/** Drops the contacts of the things that have been removed, wakes what they were with, and frees those things. */
export function buryRemoved(): void {
  if (system.removed === null) return;
  dropContactsWith(nobody);
  while (system.removed !== null) {
    const thing = changetype<Collider>(system.removed);
    system.removed = thing.nextInIsland;
    release(thing);
  }
}

/** Drops the contacts of a body and of whatever has been removed, and wakes what they were with. */
export function dropContactsWith(body: Body): void {
  const contacts = system.contacts;
  let kept = 0;
  for (let i = 0; i < contacts.count; i++) {
    const contact = contacts[i];
    if (!contact.a.isRemoved && !contact.other.isRemoved && contact.body !== body) {
      contacts[kept++] = contact;
      continue;
    }
    if (contact.body === body) contact.a.needsPairs = true;
    wake(contact.a);
    wake(contact.other);
    releaseAnchor(contact);
  }
  contacts.count = kept;
  progress.stands = false;
}
