"""La configuración de JupyterLab, la misma para `minicuadrados abrir`, Binder y JupyterHub.

JupyterLab ofrece su aplicación a la página (`window.jupyterapp`) y deja cambiar la plantilla de
esa página. Con eso, los `.js` de esta carpeta funcionan tal cual, sin compilar una extensión.
"""

import hashlib
from pathlib import Path

from jupyter_core.paths import jupyter_runtime_dir
from jupyterlab.commands import get_app_dir
from traitlets.config import Config

from minicuadrados.datos.escritura import guardar

_AQUI = Path(__file__).parent
_GUIONES = ("arranque.js", "espanol.js", "presentar.js", "imagen_fija.js")


def configurar(c: Config) -> Config:
    """Añade a `c` el español, el botón «Presentar» y las imágenes fijas de los deslizadores."""
    c.LabApp.app_settings_dir = str(_AQUI)  # Ahí está overrides.json.
    c.LabApp.expose_app_in_browser = True
    c.LabApp.templates_dir = str(_plantillas())
    # Si la «confianza» no dura de un día para otro, al abrir se ve enseguida cada imagen fija.
    c.NotebookNotary.db_file = ":memory:"
    return c


def _plantillas() -> Path:
    """Una carpeta con la página del JupyterLab instalado ahora, más lo nuestro."""
    pagina = Path(get_app_dir(), "static", "index.html").read_text("utf-8")
    estilo, *guiones = (
        (_AQUI / nombre).read_text("utf-8") for nombre in ("presentar.css", *_GUIONES)
    )
    nuestro = f'<style>{estilo}</style><script type="module">{"".join(guiones)}</script>'
    pagina = pagina.replace("</body>", "{% raw %}" + nuestro + "{% endraw %}</body>")
    huella = hashlib.sha256(pagina.encode()).hexdigest()[:16]
    carpeta = Path(jupyter_runtime_dir(), f"minicuadrados-{huella}")
    carpeta.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # Como la crea Jupyter.
    guardar({carpeta / "index.html": pagina}, sobrescribir=True)
    return carpeta
