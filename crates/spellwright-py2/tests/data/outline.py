"""Prints how CPython nests the statements of the file on standard input."""
import ast, sys

def outline(statements, depth):
    for node in statements:
        blocks = [getattr(node, name, None) for name in ('body', 'orelse', 'finalbody')]
        blocks[1:1] = [handler.body for handler in getattr(node, 'handlers', [])]
        blocks = [block for block in blocks if block and isinstance(block, list)]
        print depth, len(blocks)
        for block in blocks:
            print depth, 'block'
            outline(block, depth + 1)

try:
    outline(ast.parse(sys.stdin.read()).body, 0)
except SyntaxError, error:
    print 'error on line', error.lineno
