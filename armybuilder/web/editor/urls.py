from django.urls import include, path

from armybuilder.web.editor import checking, drafts, editing, entries, imports, releases, table

draft = [
    path("", drafts.contents, name="draft"),
    path("list/<group>/", entries.listing, name="draft-list"),
    path("table/<group>/", table.table, name="draft-table"),
    path("add/<group>/", editing.add, name="draft-add"),
    path("edit/<path:ref>/", editing.edit, name="draft-edit"),
    path("delete/<path:ref>/", entries.delete, name="draft-delete"),
    path("restore/<path:ref>/", entries.restore, name="draft-restore"),
    path("first/<path:ref>/", entries.put_first, name="draft-first"),
    path("art/<digest>/", editing.art, name="draft-art"),
    path("import/", imports.upload, name="draft-import"),
    path("import/<int:number>/", imports.preview, name="draft-preview"),
    path("export/", imports.export, name="draft-export"),
    path("health/", checking.health, name="draft-health"),
    path("balance/", checking.chart, name="draft-balance"),
    path("playtest/", checking.playtest, name="draft-playtest"),
    path("playtest/<key>/", checking.use_army, name="draft-army"),
    path("history/", drafts.steps, name="draft-history"),
    path("history/<int:revision>/undo/", drafts.undo, name="draft-undo"),
    path("publish/", releases.publish, name="draft-publish"),
    path("bases/", releases.bases, name="draft-bases"),
    path("bases/choose/", releases.choose_bases, name="draft-choose-bases"),
    path("discard/", drafts.discard, name="draft-discard"),
]
urlpatterns = [
    path("drafts/", drafts.mine, name="drafts"),
    # No pack's id has an underscore.
    path("drafts/_new/", drafts.start, name="new-draft"),
    path("drafts/<pack>/", include(draft)),
]
