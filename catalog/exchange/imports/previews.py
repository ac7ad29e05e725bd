"""The third step of an import: a plan in words and as JSON."""

from dataclasses import asdict
from typing import Any

from catalog.exchange.columns import Column
from catalog.exchange.imports.model import Edit, Plan, Sheet
from catalog.exchange.listings import Remark
from catalog.packs.words import capitalised

_GROUPS = ("created", "changed", "unchanged", "missing")
_REMARKS = ("faults", "removal_faults", "unknown", "unread", "notes")


def summary(plan: Plan) -> str:
    return ", ".join(f"{len(getattr(plan, group))} {group}" for group in _GROUPS)


def column_meaning(sheet: Sheet, column: Column) -> str:
    """What a column was read as, or nothing."""
    if (target := column.target) is None:
        return ""
    label = sheet.kind.fields[target.field].label if target.field else capitalised(target.key)
    return f"{label}: {target.part}" if target.part else label


def describe_plan(plan: Plan) -> dict[str, Any]:
    return {
        "summary": summary(plan),
        "sheets": [_sheet(sheet) for sheet in plan.sheets],
        "declared": [declaration.sentence for declaration in plan.declarations],
        "created": [_edit(edit) for edit in plan.created],
        "changed": [_edit(edit) for edit in plan.changed],
        "unchanged": [{"ref": edit.ref, "name": edit.name} for edit in plan.unchanged],
        "missing": [{"ref": entry.ref, "name": entry.name} for entry in plan.missing],
        **{group: [_remark(remark) for remark in getattr(plan, group)] for group in _REMARKS},
    }


def _sheet(sheet: Sheet) -> dict[str, Any]:
    columns = [{"heading": c.heading, "read_as": column_meaning(sheet, c), "how": c.how} for c in sheet.columns]
    return {"file": sheet.listing.file, "kind": sheet.kind.id, "columns": columns}


def _edit(edit: Edit) -> dict[str, Any]:
    differences = [asdict(difference) for difference in edit.differences]
    return {"ref": edit.ref, "name": edit.name, "file": edit.file, "row": edit.row, "differences": differences}


def _remark(remark: Remark) -> dict[str, Any]:
    return {**asdict(remark), "text": str(remark)}
