def everywhere():
    yield 'start'
    for i in range(3):
        if i == 0:
            yield 'if'
        elif i == 1:
            continue
        else:
            while i:
                i -= 1
                yield i
            else:
                yield 'while else'
    else:
        yield 'for else'
    try:
        yield 'try'
        1 / 0
    except KeyError:
        yield 'not reached'
    except ZeroDivisionError:
        yield 'except'
    try: pass
    except: pass
    else: yield 'try else'
    try:
        return
    finally:
        yield 'finally'
    yield 'not reached'
print list(everywhere())
def walk(tree):
    for node in tree:
        if isinstance(node, list):
            for leaf in walk(node): yield leaf
        else:
            yield node
print list(walk([1, [2, [3, []], 4]]))
def pairs(items):
    while True:
        yield items.next(), items.next()
print list(pairs(iter('abcde')))
def noisy():
    print 'started'
    yield 1
    raise KeyError
g = noisy(); print 'made'
for attempt in range(3):
    try: print g.next()
    except Exception, e: print e.__class__.__name__
def selfish(): yield g.next()
g = selfish()
try: g.next()
except ValueError, e: print e
x, source, scale = 'kept', [1, 2], 1
g = (x * y * scale for x in source for y in (1, 10) if x * y != 10)
source, scale = None, 2
print list(g), list(g), x, sum(n for n in xrange(5)), 3 in (n for n in [3])
