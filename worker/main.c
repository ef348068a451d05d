/* npu-worker: the command line. */
int main(void)
{
    return 2;
}
