from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "dogdays.operations"

    def ready(self) -> None:
        from dogdays.operations import wish_file  # models cannot be imported earlier

        wish_file.listen()
