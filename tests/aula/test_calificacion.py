"""`calificar` de principio a fin: qué archivos lee, a quién los atribuye y cómo acumula."""

import errno
import json
import shutil
import subprocess
import sys
import zipfile
from decimal import Decimal
from pathlib import Path

import pytest

from minicuadrados.aula.calificacion import entregas
from minicuadrados.aula.cuadernos import cuaderno
from minicuadrados.aula.moodle import rellenar_hoja
from minicuadrados.aula.tarea import cargar_fuente
from minicuadrados.cli import main
from tests.aula.alumnado import GUARDADAS, aula, comprimir, editar_en_excel, escribir, leer_notas

PROPIA = """
from minicuadrados.aula.preguntas import Abierta, Arreglo
from minicuadrados.aula.tarea import Tarea

def crear(azar):
    x = azar.entero(1, 10**6)
    preguntas = {"v": Arreglo([x, 2, 3, 4], puntos=6), "opinion": Abierta(puntos=4)}
    return Tarea("Mía", "", {"x": x}, preguntas)
"""
LISTA = "Nombre,Apellido(s),Número de ID\nAna,Núñez,007\nEva,Sol Paz,008\nLuis,Rey,009\n"


@pytest.fixture(autouse=True)
def carpeta(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    escribir(".", {"mia.py": PROPIA, "lista.csv": LISTA})


def resuelto(alumno, tarea="1", semilla=""):
    return cuaderno(cargar_fuente(tarea).para(alumno, semilla), tarea, alumno, True)


def respondido(alumno, *celdas, tarea="mia.py"):
    with aula() as abrir:
        quien = abrir(cuaderno(cargar_fuente(tarea).para(alumno), tarea, alumno, False))
        quien.empezar()
        for celda in celdas:
            quien.nueva(celda)
    return quien.texto()


def calificar(archivos, *opciones, carpeta="e"):
    escribir(carpeta, archivos)
    assert main(["calificar", carpeta, *opciones]) == 0
    return leer_notas()


def notas(filas):
    return {quien: (fila["nota"], fila["estado"]) for quien, fila in filas.items()}


def leer(ruta):
    return Path(ruta).read_text(encoding="utf-8-sig")


def contenido():
    return {ruta: ruta.read_bytes() for ruta in Path().rglob("*") if ruta.is_file()}


def test_por_omision_no_se_ejecuta_nada_del_alumno(tmp_path):
    """Cada sitio del que se lee algo lleva código que dejaría un archivo si se evaluara."""
    trampa = f"open({str(tmp_path / 'ejecutado')!r}, 'w')"
    celdas = [trampa, f"r2 = {trampa}", f"ficha = {trampa}", f"syx = np.array([{trampa}])"]
    celdas += [f"masa = {trampa!r}", f"def por_el_origen(x, y={trampa}):\n    return 1"]
    libreta = json.loads(cuaderno(cargar_fuente("1").para("007"), "1", "007", False))
    libreta["cells"] += [{"cell_type": "code", "source": celda} for celda in celdas]
    escribir("e", {"a.ipynb": json.dumps(libreta), "b.ipynb": resuelto("008")})
    guion = """
import sys
from minicuadrados.cli import main
def espiar(suceso, argumentos):
    if suceso in ("subprocess.Popen", "os.fork", "os.posix_spawn", "socket.connect"):
        print("ESPIA", suceso)
sys.addaudithook(espiar)
main(["calificar", "e"])
print("CARGADOS", *{"nbclient", "jupyter_client", "IPython", "pandas"} & set(sys.modules))
"""
    salida = subprocess.check_output(
        [sys.executable, "-c", guion], encoding="utf-8", errors="replace"
    )
    assert "ESPIA" not in salida and salida.split()[-1] == "CARGADOS"
    assert not Path("ejecutado").exists()
    assert notas(leer_notas()) == {"007": ("", "pendiente"), "008": ("100", "calificada")}
    assert "a.ipynb: p3, p4, p6: Pendiente" in leer("notas_resumen.txt")


def test_lo_que_no_se_puede_calificar_tiene_su_fila_y_no_un_cero():
    archivos = {
        "buena.ipynb": resuelto("007"),
        "semilla.ipynb": resuelto("008", semilla="otra"),
        "propia.ipynb": respondido("009"),
        "rota.ipynb": resuelto("010")[:99],
        "suelta.ipynb": '{"cells": []}',
        "tarde.pdf": "%PDF",
    }
    filas = calificar(archivos)
    causas = {"008": "semilla", "009": "--tarea", "rota.ipynb": "dañado", "suelta.ipynb": "ficha"}
    assert set(filas) == {"007", *causas} and "tarde.pdf" in leer("notas_resumen.txt")
    for quien, causa in causas.items():
        assert (
            notas(filas)[quien] == ("", "sin calificar") and causa in filas[quien]["observaciones"]
        )


def test_olvidar_la_semilla_no_toca_nada(capsys):
    calificar({"a.ipynb": resuelto("007", semilla="s")}, "--semilla", "s")
    antes = contenido()
    assert main(["calificar", "e"]) == 1
    assert "--semilla" in capsys.readouterr().err and contenido() == antes


def test_una_abierta_lleva_sus_puntos_y_los_pone_el_docente():
    archivos = {"a.ipynb": respondido("007", "v = [x, 2, 3, 4]")}
    archivos["b.ipynb"] = respondido("008", "v = [x, 2, 3, 0]", "opinion = '=Porque Σ <b>sí'")
    filas = calificar(archivos, "--tarea", "mia.py")
    assert notas(filas) == {"007": ("60", "pendiente"), "008": ("45", "pendiente")}
    assert filas["008"]["p1"] == "4,5" and "Porque Σ" in leer("notas_resumen.txt")
    editar_en_excel("notas.csv", {"007": {"p2": "40"}, "008": {"p2": "3,5"}})
    filas = calificar({}, "--tarea", "mia.py")
    assert notas(filas) == {"007": ("60", "pendiente"), "008": ("80", "calificada")}
    assert "de 0 a 4" in filas["007"]["observaciones"]
    assert "3.5 de 4" in leer("notas_comentarios/008.txt")


def test_las_notas_se_acumulan_y_lo_escrito_a_mano_se_conserva():
    floja = respondido("008", "en_kilogramos = 'c'", "r2 = 0.5", tarea="1")
    calificar({"007.ipynb": resuelto("007"), "008.ipynb": floja, "Σ.ipynb": resuelto("Łukasz")})
    observado = leer_notas()["008"]["observaciones"]
    a_mano = {"p3": "7,5", "observaciones": f"{observado} Habló conmigo.", "asistencia": "=1+1"}
    editar_en_excel("notas.csv", {"007": {"nota": "90", "comentario": "Tarde."}, "008": a_mano})
    guardada = Path("notas.csv").read_bytes()
    filas = calificar({"009.ipynb": resuelto("009")}, "--sobrescribir", carpeta="tarde")
    assert Path("notas_anteriores/001/notas.csv").read_bytes() == guardada
    for filas in [leer_notas(), calificar({})]:
        assert notas(filas) == {
            "007": ("90", "a mano"),
            "008": ("18", "calificada"),
            "009": ("100", "calificada"),
            "Łukasz": ("100", "calificada"),
        }
        assert filas["008"]["asistencia"] == "=1+1"
        assert filas["008"]["observaciones"].count("Sin respuesta") == 1
        assert filas["008"]["observaciones"].endswith("Habló conmigo.")
    assert len(list(Path("notas_comentarios").iterdir())) == 4
    assert "90/100" in leer("notas_comentarios/007.txt") and "Tarde." in leer(
        "notas_comentarios/007.txt"
    )
    assert len(list(Path("notas_anteriores").iterdir())) == 1

    editar_en_excel("notas.csv", {"007": {"nota": ""}})
    Path("notas_detalle.json").unlink()
    filas = calificar({"008.ipynb": resuelto("008")})
    assert (filas["007"]["nota"], filas["008"]["nota"], filas["008"]["p3"]) == ("100", "93", "7,5")


def test_recalificar_el_lote_no_deshace_una_entrega_posterior():
    calificar({"a.ipynb": respondido("007", "en_kilogramos = 'a'", tarea="1")})
    calificar({"a.ipynb": respondido("007", "en_kilogramos = 'c'", tarea="1")}, carpeta="tarde")
    fila = calificar({})["007"]
    assert fila["nota"] == "10" and "No cuenta" in fila["observaciones"]


def test_un_comentario_editado_por_el_docente_no_se_pierde():
    calificar({"a.ipynb": resuelto("007")})
    Path("notas_comentarios/007.txt").write_text("Muy bien, Ana.", encoding="utf-8")
    calificar({})
    assert leer("notas_anteriores/001/notas_comentarios/007.txt") == "Muy bien, Ana."


@pytest.mark.parametrize("con_excel", [False, True])
def test_una_tabla_de_la_primera_version_se_abre_entera(con_excel):
    # No regeneres los archivos de guardadas/: los escribió la versión 0.1.0.
    shutil.copy(GUARDADAS / "notas_0.1.0.csv", "notas.csv")
    if con_excel:
        editar_en_excel("notas.csv", {"009": {"nota": "50", "observaciones": "Enfermo."}})
    antigua = {"entrega_0.1.0.ipynb.json": (GUARDADAS / "entrega_0.1.0.ipynb.json").read_bytes()}
    filas = calificar(antigua | {"nueva.ipynb": resuelto("009"), "010.ipynb": resuelto("010")})
    assert {quien.lstrip("0"): fila["nota"] for quien, fila in filas.items()} == {
        "7": "85",
        "8": "100",
        "9": "50" if con_excel else "100",
        "10": "100",
        "rota.ipynb": "0",
    }
    assert ("Enfermo." in filas["009"]["observaciones"]) == con_excel


def test_una_tabla_guardada_con_otro_separador_se_rechaza(capsys):
    calificar({"a.ipynb": resuelto("007")})
    encabezado, fila = leer("notas.csv").splitlines()
    Path("notas.csv").write_text(f'{encabezado}\n"{fila}"\n', encoding="utf-8")
    assert main(["calificar", "e"]) == 1 and "descuadrada" in capsys.readouterr().err
    Path("notas.csv").write_text(f"Grupo B\n{encabezado}\n{fila}\n", encoding="utf-8")
    assert (
        main(["calificar", "e", "--sobrescribir"]) == 1 and "encabezado" in capsys.readouterr().err
    )


def test_con_el_disco_lleno_todo_sigue_como_estaba(monkeypatch, capsys):
    calificar({"a.ipynb": resuelto("007")})
    escribir("e", {"b.ipynb": resuelto("008")})
    antes, escribe, cupo = contenido(), Path.write_bytes, iter(range(2))

    def sin_espacio(ruta, datos):
        escribe(ruta, datos[:9])
        if next(cupo, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", sin_espacio)
    assert main(["calificar", "e"]) == 1
    assert "disco está lleno" in capsys.readouterr().err and contenido() == antes


def test_lo_que_escribe_un_alumno_no_es_una_formula_ni_marcado():
    opinion = "opinion = '<script>alert(1)</script>'"
    archivo = "Eva_5_assignsubmission_file/a,@b.ipynb"
    fila = calificar({archivo: respondido("=1+1", opinion)}, "--tarea", "mia.py")["'=1+1"]
    assert fila["archivo"].endswith("a,'@b.ipynb")
    assert (
        Path("notas.csv").read_bytes().startswith(b"\xef\xbb\xbfarchivo;alumno;nota;p1;p2;tarea;")
    )
    with zipfile.ZipFile("notas_moodle.zip") as zip_:
        pagina = zip_.read(zip_.namelist()[0]).decode()
    assert "&lt;script&gt;" in pagina and "<script" not in pagina


def test_zip_con_restos_de_macos_otro_zip_dentro_y_cuadernos_sin_extension():
    archivos = {
        "Ana Núñez_1_assignsubmission_file/tarea": resuelto("ana").encode("utf-8-sig"),
        "Eva_2_assignsubmission_file_tarea.IPYNB.txt": resuelto("eva"),
        "Eva/.ipynb_checkpoints/tarea.ipynb": resuelto("otra"),
        "Luis/t.zip": comprimir({"t.ipynb": resuelto("luis"), "__MACOSX/._t.ipynb": "x"}),
        "Rosa/t.zip": "no es un zip",
    }
    escribir(".", {"grupo.zip": comprimir(archivos)})
    filas = calificar({}, carpeta="grupo.zip")
    assert {q: f["nota"] for q, f in filas.items()} == {
        "ana": "100",
        "eva": "100",
        "luis": "100",
        "Rosa/t.zip": "",
    }


def test_sin_entregas_o_con_una_enorme(monkeypatch, capsys):
    escribir("e", {"a.pdf": "%PDF"})
    assert main(["calificar", "e"]) == 1 and "ningún cuaderno" in capsys.readouterr().err
    monkeypatch.setattr(entregas, "MAX_MB", 1)
    assert "más de 1 MB" in calificar({"a.ipynb": b" " * (10**6 + 1)})["a.ipynb"]["observaciones"]


@pytest.mark.parametrize(
    "ruta",
    [
        "{}_50{}_assignsubmission_file/t.ipynb",
        "{}_50{}_assignsubmission_file_/t.ipynb",
        "{}_50{}_assignsubmission_file_t.ipynb",
        "Curso-Tarea 1-77/{}_50{}_assignsubmission_file/t.ipynb",
        "{}/Tarea {}/t.ipynb",
        "Tarea 1 - {} ({}).ipynb",
    ],
)
def test_un_cuaderno_prestado_no_da_nota_a_nadie(ruta):
    archivos = {
        ruta.format("Nunez, Ana", 1): resuelto("007"),
        ruta.format("Eva Sol Paz", 2): resuelto("009"),
    }
    assert calificar(archivos)["009"]["nota"] == "100"
    for filas in [calificar({}, "--lista", "lista.csv"), calificar({})]:
        assert notas(filas) == {
            "007": ("100", "calificada"),
            "008": ("", "sin calificar"),
            "009": ("", "sin entrega"),
        }
    assert (
        "«009»" in filas["008"]["observaciones"]
        and "009" not in leer("notas_comentarios/008.txt").split("Alumno")[1]
    )
    assert not Path("notas_comentarios/009.txt").exists() and "009 Luis Rey" in leer(
        "notas_resumen.txt"
    )


@pytest.mark.parametrize(
    ("archivo", "datos", "causa"),
    [
        ("file/t.ipynb", lambda: resuelto("008", "2"), "de la tarea 2"),
        ("file/t.ipynb", lambda: resuelto("8"), "no está en la lista"),
        ("file/t.ipynb", lambda: resuelto("009").replace("'009'", "'008'"), "otro identificador"),
        ("file/t.pdf", lambda: "%PDF", "no es un cuaderno"),
        (
            "onlinetext/onlinetext.html",
            lambda: "<a href='https://ejemplo.org'>",
            "no es un cuaderno",
        ),
    ],
)
def test_con_lista_lo_que_no_toca_queda_sin_nota_y_senalado(archivo, datos, causa):
    archivos = {f"Eva Sol Paz_2_assignsubmission_{archivo}": datos(), "a.ipynb": resuelto("007")}
    filas = calificar(archivos | {"b.ipynb": resuelto("009")}, "--lista", "lista.csv")
    assert notas(filas)["008"] == ("", "sin calificar") and causa in filas["008"]["observaciones"]
    assert len(filas) == 3 and causa in leer("notas_resumen.txt")


def test_sin_saber_quien_es_quien_un_cuaderno_repetido_no_da_nota():
    archivos = {f"Participant_{i}_assignsubmission_file/t.ipynb": resuelto("007") for i in (1, 2)}
    assert notas(calificar(archivos)) == {"007": ("", "sin calificar")}


def test_con_calificacion_anonima_la_hoja_se_rellena_por_numero():
    hoja = (
        'Identifier,Status,Grade,"Maximum grade"\nParticipant 1,a,,20.00\nParticipant 2,b,,20.00\n'
    )
    escribir(".", {"hoja.csv": hoja})
    calificar(
        {"Participant_2_assignsubmission_file/t.ipynb": resuelto("007")}, "--lista", "hoja.csv"
    )
    assert leer("notas_moodle.csv").splitlines()[1:] == [
        "Participant 1,a,,20.00",
        "Participant 2,b,20.00,20.00",
    ]


def test_una_nota_que_ya_estaba_en_moodle_no_cambia_en_silencio():
    hoja = "Identifier,Email address,Grade,Maximum grade\n"
    hoja += "Participant 1,a@b.mx,7.00,10.00\nParticipant 2,c@b.mx,10.00,10.00\n"
    escribir(".", {"hoja.csv": hoja})
    calificar({f"{a}@b.mx.ipynb": resuelto(f"{a}@b.mx") for a in "ac"}, "--lista", "hoja.csv")
    assert leer("notas_resumen.txt").endswith(
        ":\n  Participant 1 a@b.mx: tenía 7.00 y lleva 10.00.\n"
    )


def test_el_docente_puede_decir_de_quien_es_un_archivo_ilegible():
    hoja = "Identifier,ID number,Grade,Maximum grade\nParticipant 1,A7,,10.00\n"
    escribir(".", {"hoja.csv": hoja})
    calificar({"rota.ipynb": "{"}, "--lista", "hoja.csv")
    editar_en_excel("notas.csv", {"rota.ipynb": {"alumno": "A7", "nota": "70"}})
    calificar({})
    assert "rota.ipynb;A7;70" in leer("notas.csv") and "A7,7.00" in leer("notas_moodle.csv")


def test_con_lista_otra_tarea_no_entra_en_la_misma_tabla(capsys):
    calificar({"a.ipynb": resuelto("007")}, "--lista", "lista.csv")
    escribir("f", {"a.ipynb": resuelto("008", "2")})
    antes = contenido()
    assert main(["calificar", "f"]) == 1
    assert "--salida" in capsys.readouterr().err and contenido() == antes


@pytest.mark.parametrize("ruta", ["A0008/t.ipynb", "A0008_tarea.ipynb", "A0008.pdf"])
def test_una_carpeta_o_un_archivo_con_el_identificador_dicen_quien_lo_subio(ruta):
    escribir(".", {"lista.csv": "Matrícula\nA0007\nA0008\nA0009\n"})
    archivos = {ruta: "%PDF" if "pdf" in ruta else resuelto("A0009"), "a.ipynb": resuelto("A0007")}
    filas = calificar(archivos, "--lista", "lista.csv")
    assert [fila["estado"] for fila in filas.values()] == [
        "calificada",
        "sin calificar",
        "sin entrega",
    ]


@pytest.mark.parametrize(("formula", "causa"), [("v[9]", "Falla"), ("v[1]", "no da su clave")])
def test_un_arrastre_mal_escrito_se_descubre_antes_de_repartir(formula, causa, capsys):
    pregunta = f"Arreglo(x, arrastre=lambda v: {formula})"
    escribir(".", {"mia.py": PROPIA.replace("Abierta(puntos=4)", pregunta)})
    assert main(["tarea", "mia.py", "--alumnos", "lista.csv", "--salida", "t"]) == 1
    assert causa in capsys.readouterr().err


def test_la_hoja_de_otra_actividad_se_rechaza(capsys):
    hoja = "Identifier,Full name,Email address,Grade,Maximum grade\n"
    hoja += "Participant 1,Ana Paz,a@b.mx,,10.00\n"
    escribir(
        ".", {"hoja.csv": hoja, "e/Ana Paz_9_assignsubmission_file/t.ipynb": resuelto("a@b.mx")}
    )
    assert main(["calificar", "e", "--lista", "hoja.csv"]) == 1
    assert "otra actividad" in capsys.readouterr().err


@pytest.mark.parametrize("con_comentarios", [True, False])
def test_un_cero_tecleado_en_una_tabla_de_la_primera_version(con_comentarios):
    shutil.copy(GUARDADAS / "notas_0.1.0.csv", "notas.csv")
    if con_comentarios:
        shutil.copytree(GUARDADAS / "comentarios_0.1.0", "notas_comentarios")
    editar_en_excel("notas.csv", {"008": {"p2": "0", "nota": "80"}})
    calificar({"008.ipynb": resuelto("008"), "009.ipynb": resuelto("009")})
    for filas in [leer_notas(), calificar({})]:
        assert [filas["008"][c] for c in ("p2", "nota")] == ["0", "80"]
        assert filas["009"]["nota"] == ("100" if con_comentarios else "0")


def test_un_alumno_con_dos_notas_distintas_no_pasa_a_moodle():
    hoja = "Identifier,ID number,Grade,Maximum grade\nParticipant 1,A7,,10.00\n"
    escribir(".", {"hoja.csv": hoja})
    calificar({"rota.ipynb": "{", "a.ipynb": resuelto("A7")}, "--lista", "hoja.csv")
    editar_en_excel("notas.csv", {"rota.ipynb": {"alumno": "A7", "nota": "70"}})
    calificar({})
    assert "A7,,10.00" in leer("notas_moodle.csv") and "otra fila" in leer("notas_resumen.txt")


@pytest.mark.parametrize(("titulo", "codigo"), [(" P2 ", 0), ("p2 recta", 1)])
def test_retitular_una_columna_no_pierde_sus_puntos(titulo, codigo, capsys):
    calificar({"a.ipynb": resuelto("007")})
    tabla = leer("notas.csv").replace(";p2;", f";{titulo};").replace(";10;20;", ";10;7;")
    Path("notas.csv").write_text(tabla, encoding="utf-8")
    assert main(["calificar", "e"]) == codigo and ";10;7;" in leer("notas.csv")
    assert "«p2»" in capsys.readouterr().err if codigo else leer_notas()["007"]["nota"] == "87"


def test_sin_el_detalle_una_entrega_tardia_no_borra_las_demas_notas():
    calificar({"a.ipynb": resuelto("007")}, "--lista", "lista.csv")
    Path("notas_detalle.json").unlink()
    filas = calificar({"b.ipynb": resuelto("008")}, "--lista", "lista.csv", carpeta="tarde")
    assert [fila["nota"] for fila in filas.values()] == ["100", "100", ""]


@pytest.mark.parametrize("columna", ["observaciones", "asistencia", "p1"])
def test_lo_tecleado_no_se_va_con_una_fila_cuyo_archivo_resulta_ser_de_otra(columna):
    calificar({"a.ipynb": resuelto("007"), "Luis Rey.ipynb": "{"})
    editar_en_excel("notas.csv", {"Luis Rey.ipynb": {columna: "7"}})
    filas = calificar({}, "--lista", "lista.csv")
    assert filas["009"]["archivo"] == "Luis Rey.ipynb"
    assert filas["Luis Rey.ipynb"][columna].endswith("7")


def test_quien_entrego_un_pdf_no_pasa_a_ausente_con_una_lista_que_dice_menos():
    hoja = (
        "Identifier,ID number,Grade,Maximum grade\nParticipant 1,007,,10\nParticipant 2,008,,10\n"
    )
    escribir(".", {"hoja.csv": hoja})
    archivos = {"Participant_2_assignsubmission_file/t.pdf": "%PDF", "a.ipynb": resuelto("007")}
    calificar(archivos, "--lista", "hoja.csv")
    assert calificar({}, "--lista", "lista.csv")["008"]["estado"] == "sin calificar"


def test_una_nota_previa_con_demasiados_decimales_se_senala_y_no_detiene_la_hoja():
    hoja = [["ID", "Calificación", "Calificación máxima"], ["Participante 1", f"{7:.31f}", "10"]]
    texto, cambiadas = rellenar_hoja(hoja, {"1": Decimal(85)})
    assert "Participante 1,8.50,10" in texto and len(cambiadas) == 1
