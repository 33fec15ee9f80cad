"""Lo que corre en Pyodide. La página manda una petición en JSON y recibe la respuesta en JSON."""

import json
import pkgutil

from minicuadrados.errores import ErrorDeDatos, NoConverge


def atender(accion: str, datos: str) -> str:
    """`accion` es "modulo:funcion". Un error del paquete vuelve como `{"error": mensaje}`."""
    try:
        return json.dumps(pkgutil.resolve_name(f"{__name__}.{accion}")(**json.loads(datos)))
    except (ErrorDeDatos, NoConverge) as error:
        return json.dumps({"error": str(error)})
    except Exception as error:
        causa = f"{type(error).__name__}: {error}"
        return json.dumps({"error": f"Esto falló en la página; hazlo en el cuaderno ({causa})."})
