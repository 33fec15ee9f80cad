"""El núcleo de `--ejecutar`: sin órdenes del sistema y sin escribir fuera de su carpeta.

Protege de los hábitos de un alumno. Un código malintencionado puede saltárselo.
"""

import os
import sys
from typing import Any
from unittest.mock import Mock

from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp
from ipykernel.zmqshell import ZMQInteractiveShell
from IPython.utils.text import SList

# Sucesos de auditoría de Python; de los que tocan archivos, qué argumentos son rutas.
_PROCESOS = {
    "subprocess.Popen",
    "os.system",
    "os.exec",
    "os.spawn",
    "os.posix_spawn",
    "os.startfile",
}
_ARCHIVOS = {
    **dict.fromkeys(["open", "os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod"], 1),
    **{"shutil.rmtree": 1, "os.rename": 2, "os.link": 2, "os.symlink": 2},
}
_ESCRITURA = os.O_WRONLY | os.O_RDWR


class Consola(ZMQInteractiveShell):
    """`!orden`, `%pip` y `exit()` pasan por estos métodos, y no hacen nada."""

    def system(self, cmd: str) -> None:
        pass

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        return SList() if split else ""

    def ask_exit(self) -> None:
        pass


class NucleoSinOrdenes(IPythonKernel):
    shell_class = Consola  # type: ignore[assignment]


def encerrar() -> None:
    """Desde ahora, lanzar un programa o escribir fuera de su carpeta es un PermissionError."""
    permitidas = (_real(os.curdir) + os.sep, _real(os.devnull), "/dev/shm/")

    def auditar(suceso: str, argumentos: tuple[Any, ...]) -> None:
        if suceso in _PROCESOS:
            raise PermissionError("al calificar no se lanzan otros programas")
        if suceso in _ARCHIVOS and (suceso != "open" or argumentos[2] & _ESCRITURA):
            for ruta in (r for r in argumentos[: _ARCHIVOS[suceso]] if not isinstance(r, int)):
                if not _real(ruta).startswith(permitidas):
                    raise PermissionError("al calificar solo se escribe en una carpeta temporal")

    sys.addaudithook(auditar)


def _real(ruta: Any) -> str:
    return os.path.normcase(os.path.realpath(os.fsdecode(ruta)))


if __name__ == "__main__":
    sys.modules["google.colab"] = Mock()  # Montar Drive o descargar un archivo tampoco hace nada.
    IPKernelApp.launch_instance(kernel_class=NucleoSinOrdenes)
