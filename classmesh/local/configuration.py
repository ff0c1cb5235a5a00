"""Reading the settings, with one sentence for whatever is wrong with them."""

from difflib import get_close_matches
from tomllib import TOMLDecodeError

from pydantic import ValidationError
from pydantic_settings import SettingsError

from classmesh.platform.errors import invalid
from classmesh.platform.settings import Settings


def load_settings() -> Settings:
    try:
        return Settings()
    except TOMLDecodeError as error:
        message = f"classmesh.toml is not valid TOML: {error}."
    except UnicodeDecodeError:
        message = "classmesh.toml must be saved as UTF-8."
    except SettingsError as error:
        message = f"A setting cannot be read: {error}."
    except ValidationError as error:
        # The value is left out, since it may be a key.
        fault = error.errors()[0]
        name = str(fault["loc"][0]) if fault["loc"] else ""
        if fault["type"] == "extra_forbidden":
            close = get_close_matches(name.lower().removeprefix("classmesh_"), Settings.model_fields, 1)
            message = f'classmesh.toml has no setting "{name}".' + (
                f' Did you mean "{close[0]}"?' if close else ""
            )
        else:
            message = f'CLASSMESH_{name.upper()} ("{name}" in classmesh.toml) is wrong: {fault["msg"]}.'
    raise invalid("BAD_SETTING", message)
