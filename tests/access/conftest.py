from tests.library.conftest import author, moderator, stranger  # noqa: F401
