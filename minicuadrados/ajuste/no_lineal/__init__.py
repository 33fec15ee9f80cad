"""Los modelos que no son lineales en sus parámetros. Un ajuste pasa, en este orden, por:

ajustar     `ajustar_modelo`, que revisa los datos y llama a los demás;
modelos     los modelos con nombre, e `inicios`, que busca por dónde empezar;
problema    lo que se minimiza, Se = ‖y − f(p)‖², y la jacobiana;
minimizar   el descenso, y `tangente`, que comprueba que se llegó a un mínimo;
valles      la elección entre varios mínimos;
curva       el resultado, con sus errores.
"""
