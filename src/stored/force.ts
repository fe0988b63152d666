// The stored form of a force.
import type { Force } from '../forces/force.ts';
import { invalid, refusal } from '../input/error.ts';
import { listOf, oneOf, orNull, text } from '../input/options.ts';
import { type Kind, pick } from './kind.ts';

/** @internal */
export const FORCE: Kind<Force> = {
  options: 'within',
  save(force, { numberOf }) {
    const { name, rules, callback, fieldName } = force.law;
    if (callback && fieldName === undefined) {
      throw refusal("toJSON: a field has no name to be stored under; make it with field(callback, { name: 'gale' })");
    }
    return { law: name, name: fieldName, ...pick(force, Object.keys(rules)), on: force.targets?.map(numberOf) ?? null };
  },
  load(entry, given, { world, format, thing, fields }) {
    const law = entry.take('law', oneOf(Object.keys(format.laws)));
    const make = format.laws[law];
    const options = { ...given, on: entry.take('on', orNull(listOf(thing))) ?? undefined };
    if (law !== 'field') return world.addForce(make(entry.options(Object.keys(make().description.rules))), options);
    const name = entry.take('name', text);
    if (!Object.hasOwn(fields, name) || typeof fields[name] !== 'function') {
      throw invalid(
        'name',
        name,
        `that field needs its function: World.fromJSON(data, { fields: { '${name}': callback } })`,
      );
    }
    return world.addForce(make(fields[name], { name }), options);
  },
};
