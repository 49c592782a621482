from django.apps import AppConfig
from django.urls import register_converter

from games.converters import DayConverter, GameConverter, IdConverter
from games.table.game_names import name_games


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        register_converter(GameConverter, "game")
        register_converter(DayConverter, "day")
        register_converter(IdConverter, "id")
        name_games()
