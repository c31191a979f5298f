// expect fault: division-by-zero
static int dividend, divisor;
int quotient __attribute__((used));

int main(void) {
    quotient = dividend / divisor;
    return 0;
}
