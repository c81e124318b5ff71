"""Reading and writing state that is more than one value: lists, sheets, and things that are owned."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from operator import attrgetter
from typing import Any

from rulebrew import limits
from rulebrew.checker.model import Field
from rulebrew.problems.messages import running as messages
from rulebrew.runtime.showing import shown
from rulebrew.runtime.things import Thing, in_order, same, things_in
from rulebrew.runtime.values import (
    UNSET,
    Column,
    Flag,
    Value,
    among,
    both,
    decided,
    each,
    either,
    items_of,
    listing,
    negated,
    options_of,
    split,
    where,
    without_none,
)
from rulebrew.runtime.worlds import Play, Worlds, remembered

Things = tuple[Any, ...]  # the options of a value, which may include `none`


@remembered
def keys_of(play: Play, things: Things, field: Field) -> list[Any]:
    """All that a state field of these things may hold, in order."""
    found: dict[Any, Any] = {}
    for thing in filter(None, things):
        found |= thing.members(field)
    return sorted(found, key=in_order)


def _member(w: Worlds, owner: Value, field: Field, key: Value) -> Value:
    return w.each(Thing.member, (owner, field, key)) if field.owns else key


def _learn(play: Play, owner: Value, field: Field, key: Value, when: Flag) -> None:
    """Note that the field may now hold this, so that its effects are looked at from here on."""
    things = options_of(owner)
    new = _unlearnt(play, things, field, tuple(_candidates(key)))
    for one, _ in split(key, both(when, each(new.__contains__, key))) if new else ():
        for thing in things:
            if thing.root and (thing, field, one) not in play.learnt:
                if one not in thing.members(field) and len(thing.members(field)) >= limits.LIST_LENGTH:
                    raise messages.LIST_TOO_LONG.error(limit=limits.LIST_LENGTH)
                thing.member(field, one)
                play.learnt.add((thing, field, one))
                play.grown()


@remembered
def _unlearnt(play: Play, things: Things, field: Field, keys: tuple[Any, ...]) -> set[Any]:
    # Being a member is not enough: a thing read together with another is given that one's members.
    return {
        key
        for key in keys
        if key is not None and any(one.root and (one, field, key) not in play.learnt for one in things)
    }


def _candidates(value: Value) -> Iterable[Any]:
    return getattr(value, "options", None) or (one for one, _ in split(value))


def _key(w: Worlds, owner: Value, field: Field, item: Value) -> Value:
    """What a list knows an item by. It holds each entry once, so a variant there stands for the rest."""
    if not field.owns and not field.type.held_kind:
        return item
    keys, twins = _keys_and_twins(w.play, options_of(owner), field, options_of(item))
    key = among(item, keys)
    for other in twins:
        meant = each(partial(_stands_for, field, other), key)
        key = where(both(meant, meant is not False and w.holds(owner, field, other)), other, key)
    return key


@remembered
def _keys_and_twins(play: Play, things: Things, field: Field, items: Things) -> tuple[Things, list[Thing]]:
    """The items' own keys, and the others of the same entries that the things may hold."""
    keys = tuple([item and item.mould for item in items]) if field.owns else items
    wanted = set(filter(None, keys))
    entries = [key.entry for key in wanted]
    held = keys_of(play, things, field)
    return keys, [other for other in held if entries.count(other.entry) > (other in wanted)]


def _stands_for(field: Field, key: Thing, other: Thing | None) -> bool:
    return (
        other is not None
        and key is not other
        and (key.entry is other.entry if field.owns else same(key, other))
    )


def read_list(w: Worlds, owner: Value, field: Field) -> Value:
    held = [(key, w.holds(owner, field, key)) for key in keys_of(w.play, options_of(owner), field)]
    return listing([(_member(w, owner, field, key), there) for key, there in held if there is not False])


def holds(w: Worlds, owner: Value, field: Field, item: Value) -> Flag:
    return w.holds(owner, field, _key(w, owner, field, item))


def find_member(w: Worlds, owner: Value, field: Field, item: Value) -> Value:
    key = _key(w, owner, field, item)
    if (held := decided(w.holds(owner, field, key))) is not True:
        lacking, _ = next(split(key, negated(held)))
        raise messages.NOT_IN_LIST.error(name=shown(lacking, "en"), field=field.id)
    return _member(w, owner, field, _known(w, owner, field, key))


def _known(w: Worlds, owner: Value, field: Field, key: Value) -> Value:
    """A column may list options that no world has. Those must not make new things."""
    if not field.owns or not isinstance(key, Column):
        return key
    return key.among(_known_keys(w.play, options_of(owner), field, key.options))


@remembered
def _known_keys(play: Play, things: Things, field: Field, keys: Things) -> Things:
    known = keys_of(play, things, field)
    return tuple([key if key in known else known[0] for key in keys])


def read_row(w: Worlds, owner: Value, field: Field, key: Value) -> Value:
    found = UNSET
    for row, there in split(key):
        found = where(there, w.read(owner, (field, row.entry)), found)
    return found


def write_row(w: Worlds, owner: Value, field: Field, key: Value, value: Value) -> None:
    for row, there in split(key):
        w.write(owner, (field, row.entry), value, there)


def write(w: Worlds, owner: Value, field: Field, value: Value, when: Flag = True) -> None:
    """Set single-valued state. Unless it is a `ref`, the owner gets a copy of a thing, not the thing."""
    if field.owns:
        key = each(lambda one: one and one.mould, value)
        _learn(w.play, owner, field, key, when)
        held = UNSET
        for one, there in split(key, when):
            member = one and _member(w, owner, field, one)
            if one:
                copy_state(w, without_none(value), member, there)
            held = where(there, member, held)
        if (value := held) is UNSET:
            return
    elif field.type.held_kind:
        _learn(w.play, owner, field, value, when)
    w.write(owner, field, value, when)


def include(w: Worlds, owner: Value, field: Field, item: Value, when: Flag = True) -> None:
    """Add an item or, where it is there already, set just the state that it names."""
    if (when := decided(when)) is False:
        return
    key = _key(w, owner, field, item)
    _learn(w.play, owner, field, key, when)
    if field.owns and _may_need_copying(w.play, owner, field, options_of(item)):
        member = _member(w, owner, field, _known(w, owner, field, key))
        if _may_differ(item) or _may_differ(member):
            is_new = negated(w.holds(owner, field, key))
            for inner in options_of(item)[0].entry.kind.fields.values():
                is_named = each(partial(_names, inner), item)
                _copy(w, item, member, inner, both(when, either(is_new, is_named)))
    w.hold(owner, field, key, True, when)


def _may_differ(value: Value) -> bool:
    """Whether its state may be other than its entry starts with."""
    return any(thing.is_touched or thing.pattern is not thing.mould for thing in options_of(value))


def _may_need_copying(play: Play, owner: Value, field: Field, items: Things) -> bool:
    """Not for bare entries, unless a member has been taken out, and a local may have written to it since."""
    if items != _keys_and_twins(play, options_of(owner), field, items)[0]:
        return True
    stale = filter(attrgetter("is_touched"), play.removed.get(field, ()))
    return any(one.mould in items and one.owner in options_of(owner) for one in stale)


def _names(field: Field, thing: Thing) -> bool:
    return thing.root is not None or field in thing.given


def exclude(w: Worlds, owner: Value, field: Field, item: Value, when: Flag = True) -> None:
    key = _key(w, owner, field, item)
    if (when := decided(both(when, w.holds(owner, field, key)))) is False:
        return
    w.hold(owner, field, key, False, when)
    if field.owns:
        key = _known(w, owner, field, key)
        member = _member(w, owner, field, key)
        w.play.removed.setdefault(field, set()).update(options_of(member))
        if _may_differ(member):
            copy_state(w, key, member, when)


def copy_state(w: Worlds, source: Value, target: Value, when: Flag) -> None:
    for field in options_of(source)[0].entry.kind.fields.values():
        _copy(w, source, target, field, when)


def _copy(w: Worlds, source: Value, target: Value, field: Field, when: Flag) -> None:
    if when is False or source is target:
        return
    if field.is_set:
        items = items_of(read_list(w, source, field))
        for key in keys_of(w.play, options_of(target), field):
            exclude(w, target, field, key, both(when, negated(holds(w, source, field, key))))
        for item, there in items:
            include(w, target, field, item, both(when, there))
    elif field.is_state and field.type.form == "per":
        assert field.type.kind
        for entry in field.type.kind.entries.values():
            w.write(target, (field, entry), w.read(source, (field, entry)), when)
    elif field.is_state:
        write(w, target, field, w.read(source, field), when)
    elif field.owns and _own_unlike((*options_of(source), *options_of(target)), field):
        for (one, there), (other, _) in zip(_owned(source, field), _owned(target, field), strict=False):
            copy_state(w, one, other, both(when, there))


def _own_unlike(things: Things, field: Field) -> bool:
    """Whether what they own may differ. What nothing has looked at yet is still as its pattern says."""
    owned = [thing.values[field] for thing in things if thing.root and field in thing.values]
    if not any(owned):
        return False
    are_alike = all(thing.pattern is things[0].pattern for thing in things)
    return not are_alike or any(one.is_touched for value in owned for one in things_in(value))


def _owned(owner: Value, field: Field) -> list[tuple[Value, Flag]]:
    return list(items_of(each(lambda thing: things_in(thing.value(field)), owner)))
