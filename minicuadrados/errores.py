"""Los dos errores del paquete."""

import os
from typing import Any


class _Explicado(Exception):
    """Un error cuyo mensaje ya lo dice todo."""

    def _render_traceback_(self) -> list[str]:
        """IPython muestra esto en lugar del recorrido por el paquete: tu línea y el mensaje."""
        import sysconfig  # Aquí, para que importar el paquete no los espere.
        import traceback

        bibliotecas = [sysconfig.get_path(cual) for cual in ("stdlib", "purelib")]
        ajenas = (os.path.dirname(__file__), *bibliotecas)
        tuyas = [
            marco
            for marco in traceback.extract_tb(self.__traceback__)
            if marco.line and not marco.filename.startswith(ajenas)
        ]
        donde = [f"En la línea {marco.lineno}:  {marco.line}" for marco in tuyas[-1:]]
        clase = next(c for c in type(self).__mro__ if _Explicado in c.__bases__)
        return [*donde, f"{clase.__name__}: {self}"]


class ErrorDeDatos(_Explicado, ValueError):
    """Los datos no sirven para lo que se pidió. El mensaje da la causa, el lugar y el remedio."""


class NoConverge(_Explicado, ArithmeticError):
    """Un método iterativo no llegó a la solución; `historial` guarda sus pasos para estudiarlos."""

    def __init__(self, mensaje: str, historial: Any = None) -> None:
        super().__init__(mensaje)
        self.historial = historial
