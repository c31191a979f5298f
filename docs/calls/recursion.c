int factorial(int n) {
    if (n < 2) return 1;
    return n * factorial(n - 1);
}

int main(void) { return factorial(10) != 3628800; }
