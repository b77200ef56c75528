def f(a, (b, c)=(2, 3), *rest, **named):
    "doc"
    return a, b, c, rest, sorted(named.items())
print f(1), f(1, 'xy', 4, k=5), f(*[1, (0, 0), 9], **{'z': 1}), f(a=7), apply(f, (1,)), f.__doc__, f.__name__
def grow(item, seen=[]):
    seen.append(item)
    return seen
print grow(1), grow(2)
def outer():
    late = [lambda: n for n in range(3)]
    def middle():
        return lambda: (n, value)
    value = 'set afterwards'
    return [g() for g in late], middle()()
print outer()
count = 0
def bump():
    global count
    count += 1
def shadow():
    print count
    count = 1
bump(); print count
def tag(label):
    return lambda function: lambda *args: (label, function(*args))
@tag('a')
@tag('b')
def twice(n): return 2 * n
print twice(4)
def fib(n):
    if n < 2: return n
    return fib(n - 1) + fib(n - 2)
def peek(p):
    q = 2
    return eval('p + q + count'), sorted(locals()), eval('p', {'p': 9})
print fib(12), peek(1), globals()['count'], callable(f), callable(1)
for bad in ('shadow()', 'missing', 'fib()', 'fib(1, 2)', 'fib(m=1)', 'fib(1, n=1)', 'grow(1, 2, 3)', '5()'):
    try:
        eval(bad)
    except Exception, error:
        print error.__class__.__name__, error
