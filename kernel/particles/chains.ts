// Splits the stiff links into chains: paths that visit no particle twice, and so can be solved directly.
import { Factored } from '../math/symmetric';
import { Vector } from '../math/vector';
import { Link } from './link';
import { Particle } from './particle';
import { system } from './system';

/** A particle's place in a chain. */
@unmanaged
export class Station extends Factored {
  particle: Particle;
  /** To the next station; null at the chain's end. */
  link: Link | null;
  /** The impulse that the link still owes this particle. */
  @embed owed: Vector;
  /** The particle's change of velocity. */
  @embed change: Vector;
}

/** Links weighed at one particle. A limit keeps the hub of a thousand spokes from costing a million looks. */
const MOST_CANDIDATES = 32;

export function layOutChains(): void {
  const links = system.stiffLinks;
  system.stations.count = 0;
  for (let i = 0; i < links.count; i++) {
    const link = links[i];
    link.a.firstLink = link.b.firstLink = null;
    link.a.mark = link.b.mark = -1;
    link.a.hasStiffLink = link.b.hasStiffLink = true;
    link.chained = false;
    link.measure();
  }
  for (let i = 0; i < links.count; i++) {
    const link = links[i];
    link.nextAtA = link.a.firstLink;
    link.nextAtB = link.b.firstLink;
    link.a.firstLink = link.b.firstLink = link;
  }
  for (let i = 0; i < links.count; i++) {
    if (!links[i].chained) layOutChain(links[i], i);
  }
}

/** Grows a chain from one link to one side, turns it round, and grows it to the other. */
function layOutChain(seed: Link, mark: i32): void {
  const stations = system.stations;
  const start = stations.count;
  addStation(seed.a, mark);
  extend(seed, mark);
  for (let i = start, j = stations.count - 1; i < j; i++, j--) {
    const particle = stations[i].particle;
    stations[i].particle = stations[j].particle;
    stations[j].particle = particle;
    const link = stations[i].link;
    stations[i].link = stations[j - 1].link;
    stations[j - 1].link = link;
  }
  extend(straightestFrom(seed.a, seed, mark), mark);
}

function addStation(particle: Particle, mark: i32): void {
  const station = system.stations.add();
  station.particle = particle;
  station.link = null;
  // Nothing passes through a pin, so a chain may end at the pin where it began.
  if (!particle.pinned) particle.mark = mark;
}

function extend(first: Link | null, mark: i32): void {
  let link = first;
  while (link) {
    const last = system.stations[system.stations.count - 1];
    const next = link.other(last.particle);
    last.link = link;
    link.chained = true;
    addStation(next, mark);
    link = straightestFrom(next, link, mark);
  }
}

function nextAt(link: Link, end: Particle): Link | null {
  return end === link.a ? link.nextAtA : link.nextAtB;
}

function straightestFrom(particle: Particle, arrival: Link, mark: i32): Link | null {
  if (particle.pinned) return null;
  let link = particle.firstLink;
  while (link !== null && link.chained) link = nextAt(link, particle);
  particle.firstLink = link;
  let best: Link | null = null;
  let bestCosine: f64 = -2;
  for (let looks = 0; link !== null && looks < MOST_CANDIDATES; looks++) {
    const sense = (particle === arrival.b) === (particle === link.a) ? 1.0 : -1.0;
    const cosine = sense * arrival.direction.dot(link.direction);
    if (!link.chained && link.other(particle).mark !== mark && cosine > bestCosine) {
      best = link;
      bestCosine = cosine;
    }
    link = nextAt(link, particle);
  }
  return best;
}
