/* Small structs of doubles, passed and returned by value. */
#include <math.h>
#include <stdio.h>

typedef struct { double x, y, z; } Vector;
typedef struct { Vector place, speed; double mass; } Body;
enum { BODIES = 24 };

static Vector add(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vector scale(Vector a, double by) { return (Vector){a.x * by, a.y * by, a.z * by}; }
static double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static void advance(Body *bodies, int count, double time) {
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count; j++) {
            Vector apart = add(bodies[j].place, scale(bodies[i].place, -1));
            double square = dot(apart, apart) + 0.5, pull = time / (square * sqrt(square));
            bodies[i].speed = add(bodies[i].speed, scale(apart, pull * bodies[j].mass));
            bodies[j].speed = add(bodies[j].speed, scale(apart, -pull * bodies[i].mass));
        }
    for (int i = 0; i < count; i++) bodies[i].place = add(bodies[i].place, scale(bodies[i].speed, time));
}

int main(void) {
    Body bodies[BODIES];
    for (int i = 0; i < BODIES; i++) bodies[i] = (Body){{i % 5, i % 7, i % 3}, {i % 2, 0, -(i % 3)}, 1 + i / 8.0};
    for (int step = 0; step < 250000; step++) advance(bodies, BODIES, 1e-4);
    printf("%.6f\n", dot(bodies[0].place, bodies[1].speed));
}
